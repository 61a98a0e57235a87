#include <algorithm>
#include <cstring>
#include <type_traits>

#include <fmt/core.h>

#include <segue/baked/baked.hpp>

#include "body.hpp"
#include "seal.hpp"

namespace segue::baked {
namespace {

/// The stored form of a rig's clips, but for the arrays that are stored as they are.
struct CurveIndex {
  std::vector<stored::CompiledClip> clips;
  std::vector<stored::Block> blocks;
  std::vector<std::uint32_t> timelines;
  std::size_t times = 0;

  explicit CurveIndex(const RigData& rig) {
    for (const Timeline& timeline : std::span{rig.timelines}.subspan(1)) {
      timelines.push_back(timeline.frames);
      times += timeline.frames;
    }
    for (const CompiledClip& clip : rig.clips) {
      std::uint32_t channels = 0;
      for (std::size_t bit = 0; bit < all_channels.size(); ++bit) {
        const auto own = std::span{rig.blocks}.subspan(
            clip.first_block[all_channels[bit]], blocks_for(rig.lane_count(all_channels[bit])));
        if (std::ranges::none_of(own, &TrackBlock::animated)) continue;
        channels |= 1U << bit;
        for (const TrackBlock& block : own) add(block, rig.first_constant);
      }
      clips.emplace_back(clip.duration, channels);
    }
  }

  void add(const TrackBlock& block, std::uint32_t first_constant) {
    const int constants =
        block.constants < first_constant ? -1 : static_cast<int>(block.constants - first_constant);
    blocks.emplace_back(constants, block.timeline, block.animated, block.keyed, block.moving,
                        block.packed);
  }
};

/// Each part is written in a statement of its own: the order of a call's arguments is the
/// compiler's choice, and the bytes must not be.
class Writer {
 public:
  // A default would stand for -0 as well as for 0.
  Writer() { builder_.ForceDefaults(true); }

  std::string file(const Ingredients& kept, const RigData& rig);

 private:
  template <class T>
  using Offset = flatbuffers::Offset<T>;

  void need_room(std::size_t bytes) const {
    if (header_bytes + builder_.GetSize() + bytes <= max_baked_bytes) return;
    throw Refusal{"limit", fmt::format("the baked file would be larger than the limit of {} MiB",
                                       max_baked_bytes >> 20)};
  }

  Offset<flatbuffers::String> text(const std::string& text) {
    need_room(text.size());
    return builder_.CreateString(text);
  }

  /// A list of numbers or structs, from items that have the same bytes.
  template <class Stored, class Items>
  auto numbers(const Items& items) {
    const std::size_t bytes = std::span{items}.size_bytes();
    need_room(bytes);
    const std::size_t count = bytes / sizeof(Stored);
    Stored* room = nullptr;
    const auto list = [&] {
      if constexpr (std::is_arithmetic_v<Stored>) {
        return builder_.CreateUninitializedVector(count, &room);
      } else {
        return builder_.CreateUninitializedVectorOfStructs(count, &room);
      }
    }();
    if (bytes > 0) std::memcpy(static_cast<void*>(room), items.data(), bytes);
    return list;
  }

  Offset<stored::Link> write(const std::pair<const std::string, std::uint32_t>& link) {
    return stored::CreateLink(builder_, text(link.first), link.second);
  }

  Offset<stored::ClipName> write(const ClipName& clip) {
    const auto name = text(clip.name);
    return stored::CreateClipName(builder_, name, text(clip.alias));
  }

  Offset<stored::MotionClip> write(const std::string& name) {
    return stored::CreateMotionClip(builder_, text(name));
  }

  Offset<stored::Joint> write(const RawJoint& joint) {
    const auto& [t, q, s] = joint.rest;
    const stored::Vector3 translation{t.x, t.y, t.z};
    const stored::Vector4 rotation{q.x, q.y, q.z, q.w};
    const stored::Vector3 scale{s.x, s.y, s.z};
    return stored::CreateJoint(builder_, text(joint.name), joint.parent, &translation, &rotation,
                               &scale);
  }

  Offset<stored::Skin> write(const RawSkin& skin) {
    const auto name = text(skin.name);
    const auto joints = numbers<std::int32_t>(skin.joints);
    return stored::CreateSkin(builder_, name, joints, numbers<stored::Matrix>(skin.inverse_binds));
  }

  Offset<stored::Morph> write(const RawMorph& morph) {
    const auto node = text(morph.node);
    return stored::CreateMorph(builder_, node, text(morph.name), morph.rest, morph.joint);
  }

  Offset<stored::Event> write(const RawEvent& event) {
    return stored::CreateEvent(builder_, text(event.name), event.at, event.until);
  }

  Offset<stored::FrameTrack> write(const FrameTrack& track) {
    const auto times = numbers<double>(track.times);
    const auto frames = numbers<double>(track.frames);
    return stored::CreateFrameTrack(builder_, times, frames, track.stepped, text(track.format));
  }

  Offset<stored::Pin> write(const Pin& pin) {
    Offset<stored::RootTrack> track;
    if (pin.track) {
      const auto phases = numbers<float>(pin.track->phases);
      track =
          stored::CreateRootTrack(builder_, phases, numbers<stored::Vector4>(pin.track->places));
    }
    const auto& [clip, root, yaw] = pin.pinning;
    return stored::CreatePin(builder_, index(clip), root.value_or(-1), yaw, track);
  }

  template <class Items>
  auto tables(const Items& items) {
    std::vector<decltype(write(*items.begin()))> written;
    written.reserve(items.size());
    for (const auto& item : items) written.push_back(write(item));
    return builder_.CreateVector(written);
  }

  Offset<stored::GraphFile> write(const GraphFile& file) {
    const auto name = text(file.name);
    const auto contents = text(file.text);
    return stored::CreateGraphFile(builder_, name, contents, tables(file.links));
  }

  Offset<stored::AssetFile> write(const AssetFile& file) {
    const auto name = text(file.name);
    return stored::CreateAssetFile(builder_, name, tables(file.clips), file.is_more);
  }

  Offset<stored::Clip> write(const RawClip& clip) {
    const auto name = text(clip.name);
    const auto alias = text(clip.alias);
    const auto events = tables(clip.events);
    return stored::CreateClip(builder_, name, alias, clip.duration, events, write(clip.frames));
  }

  Offset<stored::Asset> write(const RawAsset& asset) {
    const auto joints = tables(asset.joints);
    const auto skins = tables(asset.skins);
    const auto morphs = tables(asset.morphs);
    return stored::CreateAsset(builder_, joints, skins, morphs, tables(asset.clips));
  }

  Offset<stored::Curves> write(const RigData& rig) {
    const auto unpadded = [](const auto& keys) {
      return std::span{keys}.first(keys.size() - block_lanes);
    };
    const CurveIndex index{rig};
    const auto clips = numbers<stored::CompiledClip>(index.clips);
    const auto blocks = numbers<stored::Block>(index.blocks);
    const auto timelines = numbers<std::uint32_t>(index.timelines);
    const auto times =
        numbers<float>(std::span{rig.times}.subspan(rig.timelines.front().frames, index.times));
    const auto constants = numbers<float>(std::span{rig.rows}.subspan(rig.first_constant));
    const auto packed_keys = numbers<std::int32_t>(unpadded(rig.packed_keys));
    return stored::CreateCurves(builder_, clips, blocks, timelines, times, constants, packed_keys,
                                numbers<float>(unpadded(rig.float_keys)));
  }

  flatbuffers::FlatBufferBuilder builder_;
};

std::string Writer::file(const Ingredients& kept, const RigData& rig) {
  const auto curves = write(rig);
  const auto graph_files = tables(kept.graph_files);
  const auto asset_files = tables(kept.asset_files);
  const auto asset = write(kept.asset);
  const auto pins = tables(kept.pins);
  const auto motion_clips = tables(kept.root_motion_clips);
  builder_.Finish(
      stored::CreateBody(builder_, graph_files, asset_files, asset, pins, motion_clips, curves));
  need_room(0);
  return seal({reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize()});
}

}  // namespace

std::string write_file(const Ingredients& ingredients, const RigData& rig) {
  return Writer{}.file(ingredients, rig);
}

}  // namespace segue::baked
