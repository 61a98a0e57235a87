// Baked files that are damaged, or forged so that their hash still holds.

#include <functional>
#include <limits>

#include <baked_generated.h>
#include <gmock/gmock.h>

#include <segue/graph/character.hpp>
#include <segue/pose/pose.hpp>

#include "baked/seal.hpp"
#include "rig_data.hpp"
#include "stored_files.hpp"

namespace segue::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(std::string_view file) {
  const Result<Actor> actor = load_bytes(file);
  return actor ? "" : to_string(actor.error());
}

std::string probe_body() { return stored_file("probe_1.segue").substr(baked::header_bytes); }

TEST(DamagedBake, IsRefusedWithABitFlippedInAnyByte) {
  std::string file = stored_file("probe_1.segue");
  for (std::size_t i = 0; i < file.size(); ++i) {
    const auto flip = [&] { file[i] = static_cast<char>(file[i] ^ 1 << i % 8); };
    flip();
    ASSERT_THAT(refusal_of(file), HasSubstr(i / 8 == 1 ? "unknown-version" : "damaged-bake")) << i;
    flip();
  }
}

TEST(DamagedBake, IsRefusedAtAnyOtherLength) {
  const std::string file = stored_file("probe_1.segue");
  for (std::size_t size = 0; size < file.size(); ++size) {
    ASSERT_THAT(refusal_of(file.substr(0, size)), HasSubstr("damaged-bake")) << size;
  }
  EXPECT_THAT(refusal_of(file + '\0'), HasSubstr("damaged or cut short"));
  EXPECT_THAT(refusal_of(R"({"states": []})"), HasSubstr("this is not a baked file"));
}

TEST(DamagedBake, IsToldFromOneOfALaterVersion) {
  std::string file = stored_file("probe_1.segue");
  file[8] = 2;
  EXPECT_THAT(refusal_of(file), HasSubstr("reads version 1 of baked files, not 2"));
}

/// Poses each clip at its ends and between them, and plays each state.
void play_all(const Actor& actor) {
  std::vector<glm::mat4> matrices(actor.rig.joint_count());
  std::vector<float> morphs(actor.rig.morphs().size());
  const auto pose = [&](const Mix& mix) {
    EXPECT_EQ(evaluate_pose(actor.rig, mix, matrices), PoseStatus::ok);
    EXPECT_EQ(evaluate_morphs(actor.rig, mix, morphs), PoseStatus::ok);
  };
  for (std::uint32_t curves = 0; curves < actor.rig.clip_count(); ++curves) {
    const std::array<Play, 3> plays{
        {{{}, curves, 0, 1}, {{}, curves, 0.6F, 1}, {{}, curves, 9, 1}}};
    const Layer layer{plays};
    pose({{&layer, 1}});
  }
  Character character{actor.graph};
  for (std::size_t state = 0; state < actor.graph.states().size(); ++state) {
    character.teleport(id_at<StateId>(state));
    EXPECT_TRUE(character.update(1.3));
    pose(character.mix());
  }
}

TEST(ForgedBake, IsRefusedOrPlaysWithAnyByteChanged) {
  std::string body = probe_body();
  std::size_t refused = 0;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const char byte = std::exchange(body[i], static_cast<char>(body[i] ^ (i % 3 == 0 ? 4 : 0xFF)));
    if (const Result<Actor> actor = load_bytes(baked::seal(body))) {
      play_all(*actor);
    } else {
      ++refused;
    }
    body[i] = byte;
  }
  EXPECT_GT(refused, body.size() / 3);
  EXPECT_LT(refused, body.size()) << "the hash was to hold";
}

// The forgeries below write through the accessors' pointers, into a body of their own.

template <class T>
void overwrite(const void* place, T value) {
  std::memcpy(const_cast<void*>(place), &value, sizeof value);
}

template <class T>
void set_field(const void* table, flatbuffers::voffset_t field, T value) {
  overwrite(static_cast<const flatbuffers::Table*>(table)->GetAddressOf(field), value);
}

/// A list starts with its length.
void shorten(const auto* list) { overwrite(list, list->size() - 1); }

/// Changes the first block that has float keys.
void forge_block(const stored::Body& body, const std::function<void(TrackBlock&)>& change) {
  const stored::Block& old = **std::find_if(
      body.curves()->blocks()->begin(), body.curves()->blocks()->end(),
      [](const stored::Block* block) { return block->moving() && !block->packed(); });
  TrackBlock block{static_cast<std::uint32_t>(old.constants()),
                   0,
                   old.timeline(),
                   old.animated(),
                   old.keyed(),
                   old.moving()};
  change(block);
  overwrite(&old, stored::Block{static_cast<int>(block.constants), block.timeline, block.animated,
                                block.keyed, block.moving, block.packed});
}

void expect_refusal(const char* cause, const std::function<void(const stored::Body&)>& forge) {
  std::string body = probe_body();
  forge(*stored::GetBody(body.data()));
  EXPECT_THAT(refusal_of(baked::seal(body)),
              testing::AllOf(HasSubstr("error[damaged-bake]"), HasSubstr(cause)));
}

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(ForgedBake, IsRefusedForCurvesThatTheKernelsCouldNotPlay) {
  const auto block = [](const char* cause, const std::function<void(TrackBlock&)>& change) {
    expect_refusal(cause, [&](const stored::Body& body) { forge_block(body, change); });
  };
  block("lacks constants", [](TrackBlock& b) { b.constants = UINT32_MAX - 1; });
  block("timeline does not exist", [](TrackBlock& b) { b.timeline = 0; });
  block("timeline does not exist", [](TrackBlock& b) { b.timeline = 1000; });
  block("what it does not have", [](TrackBlock& b) { b.animated = UINT16_MAX; });
  block("what it does not have", [](TrackBlock& b) { b.moving = 0x8000; });
  block("what is no rotation", [](TrackBlock& b) { b.packed = true; });
  block("keys are not those", [](TrackBlock& b) { b.animated = b.moving = 15; });

  const auto curves = [](const char* cause, void (*change)(const stored::Curves&)) {
    expect_refusal(cause, [&](const stored::Body& body) { change(*body.curves()); });
  };
  curves("not those of its graphs", [](auto& c) { shorten(c.clips()); });
  curves("lacks blocks", [](auto& c) { shorten(c.blocks()); });
  curves("lacks frames", [](auto& c) { shorten(c.times()); });
  curves("lacks frames", [](auto& c) { overwrite(c.timelines()->data(), 1U); });
  curves("no timeline uses", [](auto& c) { shorten(c.timelines()); });
  curves("not whole rows", [](auto& c) { shorten(c.constants()); });
  curves("keys are not those", [](auto& c) { shorten(c.float_keys()); });
  curves("keys are not those", [](auto& c) { shorten(c.packed_keys()); });
  curves("do not ascend", [](auto& c) { overwrite(c.times()->data() + 1, 0.0F); });
  curves("time is not finite", [](auto& c) { overwrite(c.times()->data(), not_a_number); });
  curves("key is not finite", [](auto& c) { overwrite(c.float_keys()->data(), not_a_number); });
  curves("constant is not finite", [](auto& c) { overwrite(c.constants()->data(), not_a_number); });
  curves("duration", [](auto& c) { overwrite(c.clips()->Get(0), not_a_number); });
  curves("unknown channel", [](auto& c) {
    overwrite(c.clips()->Get(0), stored::CompiledClip{1, 16});
  });
}

TEST(ForgedBake, IsRefusedForWhatTheLoaderAndTheLogicCouldNotTrust) {
  const auto link = [](const stored::Body& body, std::uint32_t from, std::uint32_t to) {
    for (const stored::Link* each : *body.graph_files()->Get(0)->links()) {
      if (each->file() == from) set_field(each, stored::Link::VT_FILE, to);
    }
  };
  expect_refusal("has no graph", [](auto& body) { overwrite(body.graph_files(), 0U); });
  expect_refusal("lacks a graph file", [&](auto& body) { link(body, 1, 2); });
  expect_refusal("lacks an asset", [&](auto& body) { link(body, 2, 1); });
  expect_refusal("lacks an asset", [&](auto& body) { link(body, 2, 99); });
  expect_refusal("not those of its assets", [](auto& body) { shorten(body.asset()->clips()); });
  expect_refusal("comes before its parent", [](auto& body) {
    set_field(body.asset()->joints()->Get(1), stored::Joint::VT_PARENT, 2);
    set_field(body.asset()->joints()->Get(2), stored::Joint::VT_PARENT, 0);
  });
  expect_refusal("its node does not exist", [](auto& body) {
    set_field(body.asset()->morphs()->Get(0), stored::Morph::VT_JOINT, 99);
  });
  expect_refusal("a frame is past the limit", [](const stored::Body& body) {
    for (const stored::Clip* clip : *body.asset()->clips()) {
      if (clip->frames()->frames()->size() > 0) overwrite(clip->frames()->frames()->Data(), 3e9);
    }
  });
  const auto track = [](const stored::Body& body) { return body.pins()->Get(0)->track(); };
  expect_refusal("one place for each", [&](auto& body) { shorten(track(body)->places()); });
  expect_refusal("do not ascend",
                 [&](auto& body) { overwrite(track(body)->phases()->data(), 2.0F); });
  expect_refusal("track is not finite",
                 [&](auto& body) { overwrite(track(body)->places()->Data(), not_a_number); });
}

TEST(ForgedBake, CannotFillTheMemoryBySharingOnePart) {
  const auto shared = [](std::size_t text_bytes, std::size_t link_count) {
    flatbuffers::FlatBufferBuilder builder;
    const auto text = builder.CreateString(std::string(text_bytes, ' '));
    const auto name = builder.CreateString("a");
    const auto links =
        builder.CreateVector(std::vector(link_count, stored::CreateLink(builder, name)));
    const auto files = builder.CreateVector(
        std::vector(100'000, stored::CreateGraphFile(builder, name, text, links)));
    const auto none = builder.CreateVector(std::vector<int>{}).o;
    const auto asset = stored::CreateAsset(builder, none, none, none, none);
    const auto curves = stored::CreateCurves(builder, none, none, none, none, none, none, none);
    builder.Finish(stored::CreateBody(builder, files, none, asset, none, none, curves));
    return refusal_of(baked::seal(
        {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()}));
  };
  EXPECT_THAT(shared(1 << 20, 0), HasSubstr("its parts overlap")) << "100 GiB of text";
  EXPECT_THAT(shared(0, 100'000), HasSubstr("do not fit together")) << "ten billion links";
}

}  // namespace
}  // namespace segue::test
