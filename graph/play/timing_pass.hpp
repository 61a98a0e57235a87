#pragma once

#include "play/reader.hpp"

namespace segue {

/// What a timing pass does outside its activation. A forecast fakes or ignores most of it.
class Effects {
 public:
  [[nodiscard]] virtual double draw(const DrawPlace& place) = 0;
  virtual void report(StateId state, std::string_view code, std::string_view text) = 0;
  virtual void drive(StateId owner, StateId target, double hold, bool until_end, Time now) = 0;
  /// A controller has stopped being current, or is `gone` altogether.
  virtual void retire(StateId state, const Instance& instance, bool gone) = 0;

 protected:
  ~Effects() = default;
};

/// Runs `choose` and `timing` through an activation's controllers.
class TimingPass final : public Reader<Query> {
 public:
  /// `changes` are the inputs that have changed since the last pass.
  TimingPass(Inputs& inputs, const World& world, Effects& effects, GraphId graph, Time now,
             Reads changes = 0)
      : Reader{inputs, world, graph, now}, effects_{effects}, changes_{changes} {}

  /// Starts the activation's clock and controllers, and the drives that they ask for.
  void enter(const Running& running);
  /// Brings the controllers up to date. With `drives`, what they ask for is started again.
  void run(const Running& running, bool drives = false);
  /// Sets the activation's clock to its state's own rate.
  void set_own_rate(const Running& running);

  /// A number in `range`, drawn only if it is one.
  [[nodiscard]] double draw(const DrawPlace& place, const Range& range);

  // What the last run found.
  [[nodiscard]] const Timing& timing() const { return timing_; }
  [[nodiscard]] Outline outline(const Running& running, double length);
  [[nodiscard]] std::uint32_t enders() const { return enders_; }
  /// A controller drew, and a forecast could only guess the result.
  [[nodiscard]] bool drew() const { return drew_; }
  [[nodiscard]] bool restless() const { return restless_; }

 private:
  struct Frame {
    Instance instance;
    const Clock& clock;
    bool entering;
    bool leaving;
    bool lane_started = false;
  };

  void walk(const Running& running, bool entering);
  Timing visit(Frame frame);
  Timing visit_lanes(Frame& frame);
  void note_ender();

  [[nodiscard]] std::span<double> cells() override { return frame_->instance.cells(); }
  [[nodiscard]] const Clock& clock() const override { return frame_->clock; }
  [[nodiscard]] bool entering() const override { return frame_->entering; }
  [[nodiscard]] bool may_have_changed(Input variable) const override {
    return frame_->entering || (changes_ & reads_of(variable.id)) != 0 ||
           definition_.trigger_slots[index(variable.id)] != no_index;
  }
  [[nodiscard]] double draw() override;
  void report(std::string_view code, std::string_view message) override;
  void play(Child child, double fade_seconds) override;
  Timing timing(Child child, const Clock& clock) override;
  void drive(StateId target, const DriveHold& hold) override;
  void ends_by_itself(double estimate) override;
  void ask_again() override { restless_ = true; }

  Effects& effects_;
  Reads changes_;
  StateId state_{};
  Frame* frame_ = nullptr;
  Timing timing_;
  Time expected_end_{};
  std::uint32_t enders_ = 0;
  bool drives_ = false;
  bool unfinished_ = false;
  bool drew_ = false;
  bool guessed_ = false;
  bool restless_ = false;
};

}  // namespace segue
