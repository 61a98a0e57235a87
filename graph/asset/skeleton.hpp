#pragma once

#include <span>
#include <vector>

#include <segue/graph/raw_asset.hpp>

namespace segue {

/// Chooses a skeleton from all the nodes of a valid asset.
class SkeletonChoice {
 public:
  /// Starts with what the asset's own skins and clips need.
  explicit SkeletonChoice(const RawAsset& asset);

  /// Adds the nodes that `clips` animate, with their ancestors, after those chosen so far.
  void add(std::span<const RawClip> clips);

  /// The chosen nodes: those of each call in order of depth.
  [[nodiscard]] const std::vector<int>& order() const { return order_; }

  /// Every node, in the order in which repeated names are numbered: by when it was chosen, and then
  /// as in the file.
  [[nodiscard]] std::vector<int> naming_order() const;

 private:
  void choose(int node);

  const RawAsset& asset_;
  std::vector<std::vector<int>> children_;  ///< Of node i at i + 1; the roots come first.
  std::vector<int> chosen_in_;              ///< For each node, the round that chose it.
  std::vector<int> order_;
  int round_ = 0;
};

/// Leaves `asset` with only the joints in `order`, in that order.
void keep_joints(RawAsset& asset, std::span<const int> order);

}  // namespace segue
