#pragma once

// A graph file as written, before any name in it is looked up.

#include <array>
#include <optional>
#include <variant>
#include <vector>

#include <segue/graph/fields.hpp>
#include <segue/graph/graph.hpp>

namespace segue {

using Name = Placed<std::string>;
using Names = std::variant<std::vector<Name>, Name>;

enum class WindowWord : std::uint8_t { any, end };
enum class RandomWord : std::uint8_t { random };
enum class OrderWord : std::uint8_t { sequence, random };

constexpr auto words_of(WindowWord /*type*/) { return std::array{"any", "end"}; }
constexpr auto words_of(RandomWord /*type*/) { return std::array{"random"}; }
constexpr auto words_of(OrderWord /*type*/) { return std::array{"sequence", "random"}; }
constexpr auto words_of(Curve /*type*/) {
  return std::array{"linear", "smooth", "ease-in", "ease-out"};
}
constexpr auto words_of(Sync /*type*/) { return std::array{"", "phase", "markers", "mirror"}; }
constexpr auto words_of(LayerMode /*type*/) {
  return std::array{"replace", "add", "multiply", "none"};
}
constexpr auto words_of(LayerReference /*type*/) { return std::array{"rest", "first-frame"}; }

struct DefaultsSpec {
  std::optional<double> duration;
  std::optional<Curve> curve;
  std::optional<std::variant<std::array<double, 2>, WindowWord>> window;

  /// With what it leaves out taken from `outer`.
  [[nodiscard]] DefaultsSpec over(const DefaultsSpec& outer) const {
    return {duration ? duration : outer.duration, curve ? curve : outer.curve,
            window ? window : outer.window};
  }
  static void describe(Fields<DefaultsSpec>& f);
};

struct TransitionSpec : DefaultsSpec {
  Name to;
  Later<Condition> when;
  Later<Condition> wait_for;
  Later<Expression> estimate;
  bool automatic = false;
  Placed<double> chance;
  bool interrupt = false;
  double cost = 0;
  Names except;
  bool self = false;

  static void describe(Fields<TransitionSpec>& f);
};

struct SharedTransitionSpec : TransitionSpec {
  Placed<Names> from;

  static void describe(Fields<SharedTransitionSpec>& f);
};

struct OnceSpec {
  Name then;

  static void describe(Fields<OnceSpec>& f);
};

struct SpeedParamSpec {
  Name param;
  double scale = 1;

  static void describe(Fields<SpeedParamSpec>& f);
};

struct StateSpec {
  Name name;
  Later<ClipId> clip;
  Later<std::vector<ClipId>> clips;
  Later<Child> blend;
  Later<std::vector<Child>> controllers;
  Later<OrderWord> order;
  bool loop = false;
  Placed<Range> length;
  Placed<std::variant<double, RandomWord>> start_phase;
  double speed = 1;
  std::optional<SpeedParamSpec> speed_param;
  Placed<double> loop_start;
  Placed<double> loop_end{1};
  Placed<OnceSpec> once;
  Placed<Sync> sync;
  Placed<bool> inertial;
  Placed<std::vector<Name>> enter_at;
  bool root_motion = false;
  bool root_yaw = false;
  bool through = true;
  bool final = false;
  Placed<std::vector<Placed<StateSpec>>> states;
  Name include;
  Name start;
  std::vector<Placed<TransitionSpec>> transitions;

  static void describe(Fields<StateSpec>& f);
};

struct EventSpec {
  std::string name;
  double at = 0;
  double until = -1;

  static void describe(Fields<EventSpec>& f);
};

struct ClipSpec {
  Placed<double> duration;
  std::vector<EventSpec> events;

  static void describe(Fields<ClipSpec>& f);
};

struct ParallelSpec {
  Name name;
  Name file;
  Placed<LayerMode> mode;
  double rate = 1;
  Later<Expression> weight;
  Placed<std::variant<std::vector<Name>, Map<Placed<double>>>> mask;
  Map<Placed<LayerMode>> joints;
  Map<Placed<LayerMode>> morphs;
  std::optional<LayerReference> reference;

  static void describe(Fields<ParallelSpec>& f);
};

struct FileSpec {
  std::string schema;
  Placed<double> version{1};
  Name name;
  std::vector<Name> assets;
  Name root;
  Map<Placed<ClipSpec>> clips;
  Map<Placed<std::variant<double, bool, std::string>>> variables;
  Map<Placed<double>> triggers;
  DefaultsSpec defaults;
  Name start;
  std::vector<ParallelSpec> graphs;
  Placed<std::vector<Placed<StateSpec>>> states;
  std::vector<Placed<SharedTransitionSpec>> transitions;

  static void describe(Fields<FileSpec>& f);
};

}  // namespace segue
