// Calls the members of controllers that take a Context.

#include "play/reader.hpp"
#include "run/runtime.hpp"

namespace segue {
namespace {

/// SplitMix64's finaliser.
std::uint64_t scrambled(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

}  // namespace

class HookContext final : public Reader<Context> {
 public:
  HookContext(Runtime& runtime, StateId state, const Instance& instance)
      : Reader{runtime.inputs, runtime.world_, runtime.definition_.state(state).graph,
               runtime.header.now},
        runtime_{runtime},
        state_{state},
        instance_{instance} {}

  template <class Member, class... More>
  void call(Member member, More... more) {
    if (member == nullptr) return;
    member(instance_.definition(), *this, instance_.state(), more...);
    // It may have changed the State that its timing, choice or plays come from.
    const ControllerType& type = *instance_.node.type;
    runtime_.needs_refresh_ |=
        type.state_size + instance_.node.cells > 0 &&
        (type.choose != nullptr || type.timing != nullptr || type.mix != nullptr);
  }

 private:
  [[nodiscard]] std::span<double> cells() override { return instance_.cells(); }
  [[nodiscard]] double seconds() const override { return instance_.hooks().seconds.at(now_); }
  [[nodiscard]] double draw() override { return runtime_.draw(instance_.node.place); }
  [[nodiscard]] void* game() const override { return runtime_.game; }

  void set(Output variable, double value) override {
    if (!std::isfinite(value)) return;
    const bool is_boolean = definition_.variables[index(variable.id)].type == ValueType::boolean;
    runtime_.write(variable.id, is_boolean && value != 0 ? 1 : value, false);
  }

  void emit(std::string_view name, double value, std::string_view text) override {
    runtime_.emit({.kind = Event::Kind::point,
                   .leaving = instance_.hooks().stage >= Hooks::Stage::left,
                   .graph = graph_,
                   .time = now_,
                   .state = state_,
                   .name = name,
                   .text = text,
                   .value = value});
  }

  void report(std::string_view code, std::string_view message) override {
    runtime_.report(state_, code, message);
  }

  void finish() override {
    Hooks& hooks = instance_.hooks();
    if (std::exchange(hooks.finished, true)) return;
    runtime_.needs_refresh_ = true;
    if (instance_.node.type->timing == nullptr) {
      report("finish-undeclared",
             "a controller called finish, but its timing does not call ends_by_itself");
    }
  }

  void wake_at(double seconds) override {
    instance_.hooks().wake = seconds;
    runtime_.next_instant_ = now_;
  }

  Runtime& runtime_;
  StateId state_;
  Instance instance_;
};

double Runtime::draw(const DrawPlace& place) {
  if (place.counter == no_index) return 0.5;
  const std::uint64_t count = ++block.draw_counts()[place.counter];
  const std::uint64_t bits = scrambled(scrambled(scrambled(header.seed) ^ place.hash) + count);
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

void Runtime::report(StateId state, std::string_view code, std::string_view text) {
  emit({.kind = Event::Kind::report,
        .graph = definition_.state(state).graph,
        .time = header.now,
        .state = state,
        .name = code,
        .text = text});
}

void Runtime::retire(StateId state, const Instance& instance, bool gone) {
  const Node& node = instance.node;
  if (!node.any_hooked) return;
  instance.for_each_child([&](const Instance& child) { retire(state, child, gone); });
  if (!node.hooked) return;

  Hooks::Stage& stage = instance.hooks().stage;
  HookContext context{*this, state, instance};
  if (stage == Hooks::Stage::entered) {
    context.call(node.type->leave);
    stage = Hooks::Stage::left;
  }
  if (gone && stage == Hooks::Stage::left) context.call(node.type->exit);
  if (gone || stage == Hooks::Stage::fresh) stage = Hooks::Stage::gone;
}

void Runtime::retire_all(const Running& running, bool gone) {
  for (const Node& node : definition_.logic(running.state).controllers) {
    retire(running.state, {node, running.memory + node.at}, gone);
  }
}

bool Runtime::enter_fresh() {
  if (defers_entry_) return false;
  bool any = false;
  for (const Hooked& hooked : score.hooked) {
    Hooks::Stage& stage = hooked.instance().hooks().stage;
    if (stage != Hooks::Stage::fresh) continue;
    stage = Hooks::Stage::entered;
    HookContext{*this, hooked.state, hooked.instance()}.call(hooked.node->type->enter);
    // A child that is chosen while its state fades out was never current.
    if (!definition_.contains(hooked.state, cursor(definition_.state(hooked.state).graph).state)) {
      retire(hooked.state, hooked.instance(), false);
    }
    any = true;
  }
  return any;
}

Time Runtime::next_wake() const {
  Time next = never;
  for (const Hooked& hooked : score.hooked) {
    const Hooks& hooks = hooked.instance().hooks();
    if (std::isfinite(hooks.wake)) {
      next = std::min(next, hooks.seconds.reaches(hooks.wake, header.now));
    }
  }
  return next;
}

void Runtime::wake_due() {
  for (const Hooked& hooked : score.hooked) {
    Hooks& hooks = hooked.instance().hooks();
    if (!std::isfinite(hooks.wake) || !hooks.seconds.reached(hooks.wake, header.now)) continue;
    hooks.wake = Hooks{}.wake;
    HookContext context{*this, hooked.state, hooked.instance()};
    // An empty update gives it the weight at this very instant.
    score.set_levels(header.now);
    context.call(hooked.node->type->update, 0.0, hooked.weight * score.level(hooked.level));
    context.call(hooked.node->type->wake);
  }
}

void Runtime::update_hooked(Time from) {
  // Three-point Gauss quadrature gives a fade's mean exactly, so sums agree at any frame rate.
  constexpr std::array<std::pair<double, float>, 3> samples{
      {{0.1127016653792583, 5.0F / 18}, {0.5, 8.0F / 18}, {0.8872983346207417, 5.0F / 18}}};
  const auto ticks = static_cast<double>((header.now - from).count());
  for (const Hooked& hooked : score.hooked) {
    const Hooks& hooks = hooked.instance().hooks();
    if (hooked.node->type->update == nullptr || hooks.stage == Hooks::Stage::gone) continue;
    float level = 1;
    if (hooked.level != LevelId::one) {
      level = 0;
      for (const auto& [place, share] : samples) {
        score.set_levels(from + Time{static_cast<std::int64_t>(place * ticks)});
        level += share * score.level(hooked.level);
      }
    }
    HookContext{*this, hooked.state, hooked.instance()}.call(
        hooked.node->type->update, ticks * hooks.seconds.rate, hooked.weight * level);
  }
}

}  // namespace segue
