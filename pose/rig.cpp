#include <segue/pose/rig.hpp>

#include <algorithm>

#include "rig_data.hpp"

namespace segue {
namespace {

template <class Parts, class Name>
std::optional<std::size_t> find(const Parts& parts, std::string_view name, Name member) {
  const auto found = std::ranges::find(parts, name, member);
  if (found == parts.end()) return std::nullopt;
  return found - parts.begin();
}

}  // namespace

Rig::Rig() : data_{std::make_shared<RigData>()} {}

std::span<const RawJoint> Rig::joints() const { return data_->asset.joints; }
std::span<const RawSkin> Rig::skins() const { return data_->asset.skins; }
std::span<const RawMorph> Rig::morphs() const { return data_->asset.morphs; }
std::size_t Rig::clip_count() const { return data_->asset.clips.size(); }

std::optional<std::size_t> Rig::find_joint(std::string_view name) const {
  return find(joints(), name, &RawJoint::name);
}

std::optional<std::size_t> Rig::find_morph(std::string_view name) const {
  return find(morphs(), name, &RawMorph::name);
}

std::optional<std::uint32_t> Rig::find_clip(std::string_view name) const {
  const auto clip = find(data_->asset.clips, name, &RawClip::name);
  return clip || name.empty() ? clip : find(data_->asset.clips, name, &RawClip::alias);
}

std::size_t Rig::clip_bytes() const {
  std::size_t bytes = 0;
  for (const RawClip& clip : data_->asset.clips) {
    for (const RawCurve& curve : clip.curves) {
      bytes += std::span{curve.times}.size_bytes() + std::span{curve.values}.size_bytes();
    }
  }
  return bytes;
}

Result<Rig> make_rig(const RawAsset& assembled) {
  return Rig{std::make_shared<RigData>(RigData{assembled})};
}

}  // namespace segue
