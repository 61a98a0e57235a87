#include <algorithm>
#include <chrono>

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>

#include <segue/plugins/tbb.hpp>
#include <segue/scenario/json_text.hpp>

#include "console.hpp"
#include "settings.hpp"

namespace segue::command {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double frame_seconds = 1.0 / 60;
constexpr std::uint64_t most_bytes = std::uint64_t{4} << 30U;

struct BenchArguments {
  std::string graph;
  std::uint64_t characters = 1000;
  std::uint64_t threads = 1;
  double seconds = 1;
  std::vector<std::string> settings;
  bool json = false;
};

/// Times one kind of call on a crowd, again and again.
class Stopwatch {
 public:
  /// Quick calls are timed several in a row, so that reading the clock does not count.
  template <class Call>
  void time(const Call& call) {
    const Clock::time_point start = Clock::now();
    for (std::size_t i = 0; i < in_a_row_; ++i) call();
    const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
    samples_.push_back(taken.count() / static_cast<double>(in_a_row_));
    calls += in_a_row_;
    if (taken < std::chrono::microseconds{100}) in_a_row_ *= 2;
  }

  [[nodiscard]] double median_nanoseconds() {
    const auto middle = samples_.begin() + std::ssize(samples_) / 2;
    std::ranges::nth_element(samples_, middle);
    return *middle;
  }

  std::size_t calls = 0;

 private:
  std::size_t in_a_row_ = 1;
  std::vector<double> samples_;
};

/// For each character.
struct Costs {
  double frame_ns = 0;
  double update_ns = 0;
  double pose_ns = 0;
  std::size_t frames = 0;
  std::size_t bytes = 0;
};

Result<void> fill(Crowd& crowd, const Actor& actor, const BenchArguments& arguments) {
  const Result<check::Settings> settings = read_settings(arguments.settings, actor);
  if (!settings) return tl::make_unexpected(settings.error());
  Crowd sample{actor.graph, actor.rig};
  while (sample.size() < std::min<std::uint64_t>(arguments.characters, pose_group_size))
    sample.add(0);
  const std::uint64_t each =
      sample.bytes() / sample.size() + actor.rig.joint_count() * sizeof(glm::mat4);
  if (each * arguments.characters > most_bytes) {
    return failure(arguments.graph, "limit",
                   fmt::format("{} characters would take over 4 GiB; {} would fit",
                               arguments.characters, most_bytes / each));
  }
  for (std::uint64_t seed = 0; seed < arguments.characters; ++seed) {
    Result<void> added = crowd.add(seed).and_then(
        [&](CrowdId id) { return check::apply(*settings, *crowd.find(id)); });
    if (!added) return added;
  }
  return {};
}

Result<Costs> measure(Crowd& crowd, const Rig& rig, const BenchArguments& arguments) {
  std::vector<glm::mat4> matrices(crowd.size() * rig.joint_count());
  const CrowdOutput output{matrices};
  bool is_whole = true;
  const auto note = [&](const Result<CrowdTally>& tally) {
    is_whole = is_whole && tally && tally->behind + tally->misfits == 0;
  };
  note(crowd.update(frame_seconds, output));  // Warms the caches, and starts the threads.

  Stopwatch frames;
  Stopwatch updates;
  Stopwatch poses;
  const auto end = Clock::now() + std::chrono::duration<double>{arguments.seconds};
  while (is_whole && (frames.calls == 0 || Clock::now() < end)) {
    frames.time([&] { note(crowd.update(frame_seconds, output)); });
    updates.time([&] { note(crowd.update(frame_seconds)); });
    poses.time([&] { note(crowd.pose(output)); });
  }
  if (!is_whole) {
    return failure(arguments.graph, "unfinished-frame",
                   "a character could not finish its step or its pose; `segue explore` finds why");
  }
  const auto count = static_cast<double>(crowd.size());
  return Costs{frames.median_nanoseconds() / count, updates.median_nanoseconds() / count,
               poses.median_nanoseconds() / count, frames.calls, crowd.bytes() / crowd.size()};
}

void show_json(const Costs& costs, const Actor& actor, const BenchArguments& arguments) {
  say(JsonText::object({
                           {"characters", arguments.characters},
                           {"threads", arguments.threads},
                           {"joints", actor.rig.joint_count()},
                           {"instruction_set", pose_instruction_set()},
                           {"frames", costs.frames},
                           {"frame_ns", costs.frame_ns},
                           {"update_ns", costs.update_ns},
                           {"pose_ns", costs.pose_ns},
                           {"bytes", costs.bytes},
                           {"state_bytes", actor.graph.block_bytes()},
                           {"matrix_bytes", actor.rig.joint_count() * sizeof(glm::mat4)},
                           {"clip_bytes", actor.rig.clip_bytes()},
                       })
          .text());
}

void show_text(const Costs& costs, const Actor& actor, const BenchArguments& arguments) {
  say(fmt::format("{} of {} on {} ({}), {} timed", counted(arguments.characters, "character"),
                  counted(actor.rig.joint_count(), "joint"), counted(arguments.threads, "thread"),
                  pose_instruction_set(), counted(costs.frames, "frame")));
  say(fmt::format("  frame  {:10.1f} ns each, {:.3f} ms for all", costs.frame_ns,
                  costs.frame_ns * static_cast<double>(arguments.characters) / 1e6));
  say(fmt::format("  update {:10.1f} ns each", costs.update_ns));
  say(fmt::format("  pose   {:10.1f} ns each", costs.pose_ns));
  say(fmt::format("  memory {:10} bytes each, of which {} are state; and {} of matrices",
                  costs.bytes, actor.graph.block_bytes(),
                  actor.rig.joint_count() * sizeof(glm::mat4)));
  say(fmt::format("  clips  {:10} bytes, shared", actor.rig.clip_bytes()));
}

Exit bench(const BenchArguments& arguments, const Registry& registry) {
  const std::optional<Actor> actor = load_or_complain(arguments.graph, registry);
  if (!actor) return Exit::failed;
  // By itself, oneTBB starts no more threads than there are cores.
  const tbb::global_control limit{tbb::global_control::max_allowed_parallelism, arguments.threads};
  const auto threads = static_cast<int>(arguments.threads);
  Crowd crowd{actor->graph, actor->rig, threads > 1 ? tbb_parallel_for(threads) : nullptr};
  const Result<Costs> costs = fill(crowd, *actor, arguments).and_then([&] {
    return measure(crowd, actor->rig, arguments);
  });
  if (!costs) return complain(costs.error());
  (arguments.json ? show_json : show_text)(*costs, *actor, arguments);
  return Exit::ok;
}

}  // namespace

Subcommand bench_command() {
  const auto arguments = std::make_shared<BenchArguments>();
  return {"bench",
          "Measure what a character of a graph costs in time and memory",
          {
              {"GRAPH", &arguments->graph, "A graph file, or a baked one"},
              {"--characters", &arguments->characters, "How many there are (1000)", 1, 1e7},
              {"--threads", &arguments->threads, "How many threads share them (1)", 1, 256},
              {"--seconds", &arguments->seconds, "How long to measure for (1)", 0, 3600},
              set_option(arguments->settings),
              {"--json", &arguments->json, "Print one JSON object"},
          },
          [arguments](const Registry& registry) { return bench(*arguments, registry); }};
}

}  // namespace segue::command
