#pragma once

#include <memory>
#include <span>
#include <vector>

#include <segue/graph/mix.hpp>
#include <segue/graph/raw_asset.hpp>

namespace segue::bench {

/// Characters that ozz-animation samples, blends and takes to model space, with its default
/// compression and a sampling cache for each play.
class PeerCrowd {
 public:
  explicit PeerCrowd(const RawAsset& asset);
  ~PeerCrowd();
  PeerCrowd(const PeerCrowd&) = delete;
  PeerCrowd& operator=(const PeerCrowd&) = delete;

  /// Adds a character that plays `mix`, whose plays were at `earlier` one frame before. All must
  /// have the same layers and clips.
  void add(const Mix& mix, std::span<const Play> earlier);

  /// Moves every play on by a frame, and poses every character.
  void frame();

  /// In the order of the asset's joints.
  [[nodiscard]] std::vector<glm::mat4> matrices(std::size_t character) const;

  /// Compiles all of the asset's clips, and gives their size.
  [[nodiscard]] std::size_t clip_bytes() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace segue::bench
