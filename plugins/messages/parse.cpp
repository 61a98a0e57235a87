#include <segue/plugins/messages.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include <fmt/format.h>

#include <segue/graph/suggestion.hpp>

namespace segue {
namespace {

using Verb = MotionMessage::Verb;
using Scope = Configuration::Scope;

constexpr double joint_smoothing = 20.0 / 30;
constexpr double morph_smoothing = 6.0 / 30;

constexpr std::array<std::string_view, 6> verbs{"MOTION_ADD",        "MOTION_CHANGE",
                                                "MOTION_RESET",      "MOTION_DELETE",
                                                "MOTION_ACCELERATE", "MOTION_CONFIGURE"};
constexpr std::array<std::string_view, 6> answers{
    "MOTION_EVENT_ADD",    "MOTION_EVENT_CHANGE",     "MOTION_EVENT_RESET",
    "MOTION_EVENT_DELETE", "MOTION_EVENT_ACCELERATE", "MOTION_EVENT_CONFIGURE"};

struct Setting {
  std::string_view name;
  Scope scope;
  std::optional<LayerMode> mode;
};

constexpr std::array<Setting, 13> settings{{
    {"MODE_REPLACE", Scope::motion, LayerMode::replace},
    {"MODE_ADD", Scope::motion, LayerMode::add},
    {"MODE_MUL", Scope::motion, LayerMode::multiply},
    {"MODEL_ADD", Scope::motion, LayerMode::add},
    {"MODEL_MUL", Scope::motion, LayerMode::multiply},
    {"BLEND_RATE", Scope::motion, {}},
    {"MODE_BONE_REPLACE", Scope::joints, LayerMode::replace},
    {"MODE_BONE_ADD", Scope::joints, LayerMode::add},
    {"MODE_BONE_NONE", Scope::joints, LayerMode::none},
    {"MODE_FACE_REPLACE", Scope::morphs, LayerMode::replace},
    {"MODE_FACE_ADD", Scope::morphs, LayerMode::add},
    {"MODE_FACE_MUL", Scope::morphs, LayerMode::multiply},
    {"MODE_FACE_NONE", Scope::morphs, LayerMode::none},
}};

/// Takes what comes before the next `separator` off `text`, without the blanks round it.
std::string_view take_field(std::string_view& text, char separator) {
  std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  field.remove_prefix(std::min(field.find_first_not_of(" \t"), field.size()));
  return field.substr(0, field.find_last_not_of(" \t") + 1);
}

/// Reads a message's fields in turn, and keeps its first problem. An empty field is left out.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : text_{text}, rest_{text} {}

  Diagnostics problems;

  std::string_view optional() { return last_ = take_field(rest_, '|'); }

  std::string_view required(std::string_view what) {
    if (optional().empty()) fail(fmt::format("expected {}", what));
    return last_;
  }

  /// The index of the field among `words`; 0 if it is left out.
  std::size_t choice(std::span<const std::string_view> words) {
    return optional().empty() ? 0 : index_of_last(words);
  }

  std::size_t required_choice(std::string_view what, std::span<const std::string_view> words) {
    required(what);
    return index_of_last(words);
  }

  /// Whether the field is `other`, and not the default.
  bool is(std::string_view other, std::string_view by_default) {
    return choice(std::array{by_default, other}) == 1;
  }

  std::optional<double> number(std::string_view what, double min, double max, bool needed = false) {
    if ((needed ? required(what) : optional()).empty()) return {};
    double value = 0;
    const auto [end, error] = std::from_chars(last_.data(), last_.data() + last_.size(), value);
    const bool in_range = value >= min && value <= max;
    if (error != std::errc{} || end != last_.data() + last_.size() || !in_range) {
      fail(fmt::format(R"(expected {} from {} to {}, not "{}")", what, min, max, last_));
    }
    return value;
  }

  void finish() {
    while (!rest_.empty() && problems.empty()) {
      if (!optional().empty()) fail(fmt::format(R"("{}" is one field too many)", last_));
    }
  }

 private:
  std::size_t index_of_last(std::span<const std::string_view> words) {
    const auto found = std::ranges::find(words, last_);
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    fail(fmt::format(R"("{}" is not one of {}{})", last_, fmt::join(words, ", "),
                     suggest(last_, words)));
    return 0;
  }

  void fail(std::string message) {
    if (!problems.empty()) return;
    const int column = static_cast<int>(last_.data() - text_.data()) + 1;
    problems.push_back({{}, {1, column}, "motion-message", std::move(message)});
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view last_;
};

Motion read_motion(FieldReader& fields) {
  Motion motion;
  motion.style.skips_single_keys = fields.is("PART", "FULL");
  motion.loop = fields.is("LOOP", "ONCE");
  const bool smooths = !fields.is("OFF", "ON");
  motion.fade = smooths ? joint_smoothing : 0;
  motion.morph_fade = smooths ? morph_smoothing : 0;
  motion.root_motion = fields.is("ON", "OFF");
  motion.priority = fields.number("a priority", -1e9, 1e9).value_or(0);
  return motion;
}

Acceleration read_acceleration(FieldReader& fields) {
  return {fields.number("a speed", 0, max_rate, true).value_or(1),
          fields.number("seconds", 0, max_seconds).value_or(0),
          fields.number("a clip time", 0, max_seconds).value_or(-1)};
}

Configuration read_configuration(FieldReader& fields) {
  std::array<std::string_view, settings.size()> names;
  std::ranges::transform(settings, names.begin(), &Setting::name);
  const Setting& setting = settings[fields.required_choice("a mode, or BLEND_RATE", names)];
  Configuration configuration{setting.scope, setting.mode};
  if (setting.scope == Scope::motion) {
    configuration.rate = fields.number("a rate", 0, 1, !setting.mode);
    return configuration;
  }
  for (std::string_view list = fields.required("names joined by commas"); !list.empty();) {
    configuration.names.emplace_back(take_field(list, ','));
  }
  return configuration;
}

}  // namespace

Result<MotionMessage> parse_motion_message(std::string_view text) {
  FieldReader fields{text};
  MotionMessage message{static_cast<Verb>(fields.required_choice("a message", verbs))};
  message.model = fields.required("a model's name");
  message.alias = fields.required("a motion's alias");
  if (message.verb == Verb::add || message.verb == Verb::change) {
    message.source = fields.required("a clip or a file");
  }
  if (message.verb == Verb::add) message.motion = read_motion(fields);
  if (message.verb == Verb::accelerate) message.acceleration = read_acceleration(fields);
  if (message.verb == Verb::configure) message.configuration = read_configuration(fields);
  fields.finish();
  if (!fields.problems.empty()) return tl::make_unexpected(std::move(fields.problems));
  return message;
}

std::string_view answer_to(Verb verb) { return answers[index(verb)]; }

}  // namespace segue
