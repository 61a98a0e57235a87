#include <segue/baked/baked.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <fmt/core.h>

#include "bare_rig.hpp"
#include "body.hpp"
#include "recorder.hpp"
#include "replayer.hpp"
#include "seal.hpp"

namespace segue {
namespace baked {
namespace {

/// Turns a `Refusal`, or what a `ReadFile` or a lack of memory throws, into a diagnostic, and gives
/// `file` the problems that name no other.
template <class Work>
auto working_on(const std::filesystem::path& file, Work work) {
  auto result = [&]() -> decltype(work()) {
    try {
      return work();
    } catch (const Refusal& refusal) {
      return failure({}, refusal.code, refusal.message);
    } catch (...) {
      return load_failure(file);
    }
  }();
  if (result) return result;
  for (Diagnostic& problem : result.error()) {
    if (problem.file.empty()) problem.file = path_text(file);
  }
  return result;
}

/// `bytes` are aligned for any number.
const stored::Body& verified(std::string_view bytes) {
  flatbuffers::Verifier::Options options;
  // A table that no other part shares takes 8 bytes or more, with its offset.
  options.max_tables = static_cast<flatbuffers::uoffset_t>(bytes.size() / 8);
  flatbuffers::Verifier verifier{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                                 options};
  require(stored::VerifyBodyBuffer(verifier), "its parts do not fit together");
  return *stored::GetBody(bytes.data());
}

Result<Actor> load_body(std::string_view bytes, const std::filesystem::path& file,
                        const Registry& registry, const LoadOptions& options) {
  std::vector<std::uint64_t> aligned;
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % sizeof(std::uint64_t) != 0) {
    aligned.resize(bytes.size() / sizeof(std::uint64_t) + 1);
    std::memcpy(aligned.data(), bytes.data(), bytes.size());
    bytes = {reinterpret_cast<const char*>(aligned.data()), bytes.size()};
  }
  const stored::Body& body = verified(bytes);
  Ingredients ingredients = read_ingredients(body, bytes.size());
  const auto pinned = static_cast<std::size_t>(std::ranges::count_if(
      ingredients.pins, [](const Pin& pin) { return pin.track.has_value(); }));

  return replay(std::move(ingredients), file, registry, options)
      .and_then([&](LoadedGraph&& loaded) {
        require(body.curves()->clips()->size() == loaded.graph.clips().size() + pinned,
                "its compiled clips are not those of its graphs");
        return make_bare_rig(loaded.asset).map([&](std::shared_ptr<RigData>&& rig) {
          read_curves(*body.curves(), *rig);
          return Actor{.graph = std::move(loaded.graph),
                       .rig = Rig{std::move(rig)},
                       .more_clips = std::move(loaded.more_clips)};
        });
      });
}

Result<Actor> load_file(std::string_view bytes, const std::filesystem::path& file,
                        const Registry& registry, const LoadOptions& options) {
  if (bytes.size() > max_baked_bytes) {
    return failure(
        {}, "limit",
        fmt::format("the file is larger than the limit of {} MiB", max_baked_bytes >> 20));
  }
  return unseal(bytes).and_then(
      [&](std::string_view body) { return load_body(body, file, registry, options); });
}

Result<Baked> bake_graph(const std::filesystem::path& graph, const Registry& registry,
                         const LoadOptions& options) {
  Baked baked;
  const ReadFile read = [&](const std::filesystem::path& path, std::size_t limit) {
    baked.sources.push_back(path);
    return options.read(path, limit);
  };
  Recorder recorder{registry, read};
  Result<Actor> actor = load_graph(graph, registry, options, recorder).and_then(make_actor);
  if (!actor) return tl::make_unexpected(std::move(actor.error()));

  Ingredients ingredients = recorder.finish();
  ingredients.root_motion_clips = options.root_motion_clips;
  baked.bytes = write_file(ingredients, actor->rig.data());
  baked.warnings = std::move(actor->warnings);
  // What would not load is refused here, rather than in the game.
  return load_file(baked.bytes, {}, registry, {}).map([&](Actor&&) { return std::move(baked); });
}

}  // namespace
}  // namespace baked

Result<Baked> bake(const std::filesystem::path& graph, const Registry& registry,
                   const LoadOptions& options) {
  return baked::working_on(graph, [&] { return baked::bake_graph(graph, registry, options); });
}

Result<Actor> load_baked(const std::filesystem::path& path, const Registry& registry,
                         const LoadOptions& options) {
  return baked::working_on(path, [&] {
    return options.read(path, max_baked_bytes).and_then([&](const std::string& bytes) {
      return baked::load_file(bytes, path, registry, options);
    });
  });
}

Result<Actor> load_baked(std::span<const std::byte> bytes, const Registry& registry,
                         const LoadOptions& options) {
  const std::string_view file{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  return baked::working_on({}, [&] { return baked::load_file(file, {}, registry, options); });
}

}  // namespace segue
