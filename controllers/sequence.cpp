#include <numeric>
#include <set>

#include <segue/controllers/built_in.hpp>

namespace segue {
namespace {

enum class Order : std::uint8_t { sequence, random };
constexpr auto words_of(Order /*type*/) { return std::array{"sequence", "random"}; }

/// The order of the clips in one lap: place i has clip `(first + i × stride) mod count`.
struct Shuffle {
  std::size_t count;
  std::size_t first = 0;
  std::size_t stride = 1;
  bool swapped = false;  ///< The first two places have changed over.

  [[nodiscard]] std::size_t operator[](std::size_t place) const {
    return (first + (swapped && place < 2 ? 1 - place : place) * stride) % count;
  }
};

/// A sequence is a function of its phase, so it can start anywhere, and follow any clock.
struct Sequence {
  struct State {
    double key = 0;  ///< What was drawn for a random order.
  };

  std::vector<ClipId> clips;
  Order order = Order::sequence;
  double fade = 0.1;

  std::vector<double> lengths;
  std::vector<double> fades;  ///< Out of each clip, in the clip's own seconds.
  double total = 0;

  static void describe(Fields<Sequence>& f) {
    f.required("clips", &Sequence::clips, "Each plays once, and hands over to the next");
    f.optional("order", &Sequence::order, "As written, or shuffled anew for each lap");
    f.optional("fade", &Sequence::fade, "Seconds of each handover; at most half the shorter clip")
        .within(0, max_seconds);
  }

  void prepare(Setup& setup) {
    if (clips.empty()) return setup.error("clips", "animator-state-source", "\"clips\" is empty");
    if (order == Order::random) {
      std::set<ClipId> seen;
      std::erase_if(clips, [&](ClipId clip) { return !seen.insert(clip).second; });
    }
    for (const ClipId clip : clips) {
      lengths.push_back(to_seconds(setup.clip(clip).length));
      setup.runs(clip, false);
    }
    // In a random order any two clips may meet, so all fades are alike, and the length is known.
    const double shortest = std::ranges::min(lengths);
    for (std::size_t i = 0; i < clips.size(); ++i) {
      const double shorter =
          order == Order::random ? shortest : std::min(lengths[i], lengths[(i + 1) % clips.size()]);
      fades.push_back(std::min(fade * setup.state_speed(), shorter / 2));
      total += lengths[i] - fades[i];
    }
    if (!setup.state_loops()) total += fades.back();
  }

  [[nodiscard]] bool accepts(std::span<const double> /*cells*/, const State& state) const {
    return state.key >= 0 && state.key < 1;
  }

  Timing timing(Query& query, State& state) const {
    if (order == Order::random && query.entering()) state.key = query.draw();
    return {.length = total, .of_clips = true};
  }

  [[nodiscard]] Shuffle drawn(const State& state, double lap) const {
    Shuffle shuffle{clips.size()};
    if (order == Order::sequence) return shuffle;
    auto bits = static_cast<std::uint64_t>(state.key * 0x1p53);
    if (clips.size() > 2) bits += static_cast<std::uint64_t>(lap) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 31)) * 0xD6E8FEB86659FD93;
    shuffle.first = (bits >> 44) % clips.size();
    shuffle.stride = (bits >> 24 & 0xFFFFF) % clips.size();
    while (std::gcd(shuffle.stride, clips.size()) != 1) ++shuffle.stride;
    return shuffle;
  }

  /// Never begins with the clip that the lap before ended on.
  [[nodiscard]] Shuffle shuffle(const State& state, double lap) const {
    Shuffle shuffle = drawn(state, lap);
    shuffle.swapped =
        clips.size() > 2 && lap > 0 && shuffle[0] == drawn(state, lap - 1)[clips.size() - 1];
    return shuffle;
  }

  void mix(Mixer& mixer, const State& state) const {
    const Playhead whole = mixer.clock().playhead(total);
    const double lap = whole.lap(mixer.now());
    const Shuffle now = shuffle(state, lap);
    if (total < shortest_length) return mixer.play(clips[now[clips.size() - 1]], {});

    const auto mark = [&](double seconds) { return whole.mark(seconds / total, lap); };
    const auto stay = [&](std::size_t clip) { return lengths[clip] - fades[clip]; };
    std::size_t place = 0;
    double start = 0;
    while (place + 1 < clips.size() &&
           whole.position.reached(mark(start + stay(now[place])), mixer.now())) {
      start += stay(now[place++]);
    }
    if (place + 1 < clips.size() || whole.loop) {
      const double next =
          place + 1 < clips.size() ? mark(start + stay(now[place])) : whole.lap_end(mixer.now());
      mixer.mix_again_at(whole.position.reaches(next, mixer.now()));
    }

    // From 0 to 1 over `length` seconds that begin `from` seconds into the lap.
    const auto ramp = [&](double from, double length) {
      if (length < shortest_length / 2) return Ramp{mixer.now(), 1, 0};
      return whole.position.scaled(1, -mark(from)).scaled(total / length);
    };
    const std::uint64_t key = static_cast<std::uint64_t>(lap) * clips.size() + place;
    const Playhead playhead{ramp(start, lengths[now[place]])};
    if (key == 0) return mixer.play(clips[now[place]], playhead);

    // The clip before plays on to its very end, so that it fires the events there.
    const std::size_t before =
        place > 0 ? now[place - 1] : shuffle(state, lap - 1)[clips.size() - 1];
    const Playhead fading{ramp(start - stay(before), lengths[before])};
    if (fading.position.reached(1, mixer.now())) {
      return mixer.play(clips[now[place]], playhead, {.key = key});
    }
    const Ramp rise = ramp(start, fades[before]);
    mixer.play(clips[now[place]], playhead, {.fade = rise, .key = key});
    mixer.play(clips[before], fading, {.fade = rise.scaled(-1, 1), .key = key - 1});
    mixer.mix_again_at(fading.position.reaches(1, mixer.now()));
  }
};

}  // namespace

void add_sequence_controller(Registry& registry) {
  registry.add<Sequence>("sequence", "Plays clips one after another");
}

}  // namespace segue
