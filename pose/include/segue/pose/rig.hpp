#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <segue/graph/raw_asset.hpp>

namespace segue {

struct RigData;

/// A skeleton with its skins, morphs and compiled clips. It never changes, so any number of
/// characters and threads may share one, and a copy costs a reference count.
class Rig {
 public:
  /// A rig with nothing in it.
  Rig();
  explicit Rig(std::shared_ptr<const RigData> data) : data_{std::move(data)} {}

  /// Names, parents and the rest pose. Parents come first, and every pose is in this order.
  [[nodiscard]] std::span<const RawJoint> joints() const;
  /// The skinning calls take an index into these. A file without meshes may have none.
  [[nodiscard]] std::span<const RawSkin> skins() const;
  /// In the order of the weights that `evaluate_morphs` writes.
  [[nodiscard]] std::span<const RawMorph> morphs() const;
  [[nodiscard]] std::size_t joint_count() const { return joints().size(); }

  /// An index into `joints`, and into a pose.
  [[nodiscard]] std::optional<std::size_t> find_joint(std::string_view name) const;
  /// The first morph called `name`, on any node.
  [[nodiscard]] std::optional<std::size_t> find_morph(std::string_view name) const;
  /// By name or alias. The result is what `Play::curves` takes.
  [[nodiscard]] std::optional<std::uint32_t> find_clip(std::string_view name) const;

  [[nodiscard]] std::size_t clip_count() const;
  /// The memory that all clips' curves take.
  [[nodiscard]] std::size_t clip_bytes() const;

  /// For segue's own kernels.
  [[nodiscard]] const RigData& data() const { return *data_; }

 private:
  std::shared_ptr<const RigData> data_;
};

/// Compiles what `assemble` returned, or fails with `limit` if the clips would take too much
/// memory. `Play::curves` counts that asset's clips.
[[nodiscard]] Result<Rig> make_rig(const RawAsset& assembled);

}  // namespace segue
