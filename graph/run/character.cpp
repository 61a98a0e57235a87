// The facade's members for time, variables and outputs. Each checks its input before anything
// changes.

#include <segue/graph/character.hpp>

#include <segue/graph/file.hpp>

#include "expr/compile.hpp"
#include "run/recorder.hpp"
#include "run/refusals.hpp"

namespace segue {
namespace {

/// Marks a character as inside an update or its slots, even if a slot throws.
class Busy {
 public:
  explicit Busy(bool& flag) : flag_{flag} { flag_ = true; }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy() { flag_ = false; }

 private:
  bool& flag_;
};

/// A step as whole ticks, and what rounding leaves over for the next.
struct Ticks {
  Time whole;
  double carry;

  Ticks(const Header& header, double seconds) {
    const double exact = seconds * header.speed * ticks_per_second + header.carry;
    whole = Time{static_cast<std::int64_t>(exact + 0.5)};  // NOLINT(bugprone-incorrect-roundings)
    carry = exact - static_cast<double>(whole.count());
  }
};

bool is_a_step(const Header& header, double seconds) {
  return is_within(seconds, max_seconds) && seconds * header.speed <= max_seconds;
}

/// Whether the step was one in which nothing but the clock moves, and is done.
bool step_quietly(Runtime& runtime, double seconds) {
  if (!is_a_step(runtime.header, seconds)) return false;
  const Ticks ticks{runtime.header, seconds};
  if (runtime.header.now + ticks.whole >= runtime.quiet_until) return false;
  runtime.header.now += ticks.whole;
  runtime.header.carry = ticks.carry;
  return true;
}

[[gnu::noinline]] Result<double> step(Runtime& runtime, double seconds, const Runtime::Stop* stop) {
  Header& header = runtime.header;
  if (!is_a_step(header, seconds)) {
    return out_of_range("a step", seconds, max_seconds / std::max(1.0, header.speed));
  }
  if (runtime.is_busy) {
    return failure("", "nested-update", "update was called from inside an update");
  }
  if (header.now >= oldest_clock) {
    return failure("", "limit", "the character's clock is over 50 years old");
  }

  const Busy busy{runtime.is_busy};
  const Ticks ticks{header, seconds};
  const Time end = header.now + ticks.whole;
  runtime.run_until(end, stop);
  header.carry = ticks.carry;
  const double unused =
      header.now == end ? 0 : std::min(seconds, to_seconds(end - header.now) / header.speed);
  record(runtime, "step {}", seconds - unused);
  return unused;
}

ValueType type_of(const Value& value) {
  constexpr std::array types{ValueType::number, ValueType::boolean, ValueType::text};
  return types[value.index()];
}

/// Keeps a text that the graph does not know, so that `get` can give it back.
void remember(Runtime& runtime, VariableId variable, std::string_view text) {
  if (runtime.definition().texts.contains(text_value(text))) return;
  const auto kept = std::ranges::find(runtime.texts, variable, &GameText::variable);
  if (kept == runtime.texts.end()) {
    runtime.texts.push_back({variable, std::string{text}});
  } else {
    kept->text = text;
  }
}

}  // namespace

void Character::Release::operator()(Runtime* runtime) const {
  std::pmr::polymorphic_allocator<>{runtime->memory()}.delete_object(runtime);
}

Character::Character(Graph graph, std::uint64_t seed, void* game, std::pmr::memory_resource* memory)
    : runtime_{Runtime::make(std::move(graph), game, memory)} {
  runtime_->begin(seed);
}

const Graph& Character::graph() const { return runtime_->graph; }

void Character::reset() {
  segue::record(*runtime_, "reset");
  runtime_->wind_up(true);
  // The game is still owed the ends of its requests and spans, but nothing else of the old life.
  std::erase_if(runtime_->pending, [](const Event& event) {
    return event.kind != Event::Kind::request_ended && event.kind != Event::Kind::span_end;
  });
  runtime_->root_delta = {};
  runtime_->begin(runtime_->header.seed);
}

Result<void> Character::set(VariableId variable, const Value& value) {
  const std::vector<Variable>& variables = runtime_->definition().variables;
  if (!is_in_list(variable, variables)) return unknown_id("variable");
  const Variable& declared = variables[index(variable)];
  if (declared.type != type_of(value)) {
    return failure("", "wrong-type",
                   fmt::format("\"{}\" is {}, not {}", declared.name, described(declared.type),
                               described(type_of(value))));
  }
  if (const double* number = std::get_if<double>(&value)) {
    if (!std::isfinite(*number)) {
      return failure("", "out-of-range",
                     fmt::format("\"{}\" must be finite, not {}", declared.name, *number));
    }
    segue::record(*runtime_, "set {} {}", Quoted{declared.name}, *number);
    runtime_->set(variable, *number);
  } else if (const bool* truth = std::get_if<bool>(&value)) {
    segue::record(*runtime_, "set {} {}", Quoted{declared.name}, *truth);
    runtime_->set(variable, *truth ? 1 : 0);
  } else {
    const std::string_view text = std::get<std::string_view>(value);
    const double code = text_value(text);
    segue::record(*runtime_, "set {} {}", Quoted{declared.name}, Quoted{text});
    remember(*runtime_, variable, text);
    runtime_->set(variable, code);
  }
  return {};
}

Result<void> Character::set(std::string_view variable, const Value& value) {
  return graph().find_variable(variable).and_then([&](VariableId id) { return set(id, value); });
}

Result<Value> Character::get(VariableId variable) const {
  const Definition& definition = runtime_->definition();
  if (!is_in_list(variable, definition.variables)) return unknown_id("variable");
  const double value = runtime_->block.value(variable);
  switch (definition.variables[index(variable)].type) {
    case ValueType::number:
      return value;
    case ValueType::boolean:
      return value != 0;
    case ValueType::trigger:
      return now() < runtime_->block.expiry(GraphId::root, variable);
    case ValueType::text:
      break;
  }
  return runtime_->text_of(variable);
}

Result<Value> Character::get(std::string_view variable) const {
  return graph().find_variable(variable).and_then([&](VariableId id) { return get(id); });
}

Result<void> Character::trigger(VariableId trigger) {
  const std::vector<Variable>& variables = runtime_->definition().variables;
  if (!is_in_list(trigger, variables)) return unknown_id("variable");
  const Variable& declared = variables[index(trigger)];
  if (declared.type != ValueType::trigger) {
    return failure(
        "", "wrong-type",
        fmt::format("\"{}\" is {}, not a trigger", declared.name, described(declared.type)));
  }
  segue::record(*runtime_, "trigger {}", Quoted{declared.name});
  runtime_->set(trigger, 1);
  return {};
}

Result<void> Character::trigger(std::string_view trigger) {
  return graph().find_variable(trigger).and_then([&](VariableId id) { return this->trigger(id); });
}

Result<void> Character::set_speed(double speed) {
  if (!is_within(speed, max_rate)) return out_of_range("the speed", speed, max_rate);
  segue::record(*runtime_, "speed {}", speed);
  runtime_->header.speed = speed;
  return {};
}

double Character::speed() const { return runtime_->header.speed; }

Result<double> Character::advance(double seconds) {
  if (step_quietly(*runtime_, seconds)) return 0.0;
  return step(*runtime_, seconds, nullptr);
}

Result<double> Character::update(double seconds) {
  if (step_quietly(*runtime_, seconds)) return 0.0;
  Result<double> unused = step(*runtime_, seconds, nullptr);
  if (unused) deliver();
  return unused;
}

Result<double> Character::update(double seconds, const std::function<bool(const Event&)>& stop) {
  Result<double> unused = step(*runtime_, seconds, stop ? &stop : nullptr);
  if (unused) deliver();
  return unused;
}

void Character::deliver() {
  if (!runtime_->signals || runtime_->is_busy) return;
  // A slot may reload the character, which replaces its runtime.
  const auto done = [](Character* character) { character->runtime_->is_busy = false; };
  const std::unique_ptr<Character, decltype(done)> busy{this};
  runtime_->is_busy = true;
  while (runtime_->delivered < runtime_->published.size()) {
    const Event event = runtime_->published[runtime_->delivered++];
    runtime_->deliver(*runtime_->signals, event);
  }
}

Mix Character::mix() const {
  return runtime_->has_cuts ? runtime_->mix_with_cuts() : runtime_->score.mix(runtime_->header.now);
}

std::span<const Event> Character::events() const { return runtime_->published; }
std::span<const Event> Character::pending_events() const { return runtime_->pending; }
Travel Character::root_delta() const { return runtime_->root_delta; }
Travel Character::root_total() const { return runtime_->header.travelled; }
Time Character::now() const { return runtime_->header.now; }

Result<bool> Character::holds(std::string_view condition) const {
  std::vector<std::string> texts;
  return compile(condition, ValueType::boolean, Scope{runtime_->definition()}, texts)
      .map([&](const Program& program) {
        return runtime_->inputs.evaluate(program, runtime_->block.world(), GraphId::root, now()) !=
               0;
      });
}

void Character::record(std::string* scenario) {
  runtime_->recording = scenario;
  runtime_->quiet_until = {};
  if (scenario == nullptr || !scenario->empty()) return;
  const std::filesystem::path& file = graph().files().front();
  segue::record(*runtime_, "graph {}\nseed {}", Quoted{path_text(file)}, runtime_->header.seed);
}

}  // namespace segue
