#include <segue/editor/replay.hpp>

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <segue/scenario/stage.hpp>

#include "page.hpp"
#include "report/frame.hpp"
#include "report/model.hpp"
#include "report/scene.hpp"

namespace segue::editor {
namespace {

using scenario::Stage;

// A longer run keeps every second frame, then every fourth, and so on.
constexpr std::size_t max_frames = 2400;
constexpr std::size_t max_frame_bytes = std::size_t{32} << 20;
constexpr std::size_t max_marks = 5000;
constexpr std::size_t max_failures = 200;

/// JSON for a `<script>` element, in which no text can end the element.
std::string inert(const JsonText& json) {
  std::string text;
  for (const char c : json.text()) text += c == '<' ? "\\u003c" : std::string_view{&c, 1};
  return text;
}

class Recorder final : public Replay {
 public:
  explicit Recorder(std::string title) : title_{std::move(title)} {}

  void command(const Stage& stage) override {
    if (changed_) capture(stage);
    changed_ = true;
    const std::string_view text = stage.command();
    if (!text.starts_with("wait") && !text.starts_with("expect") && !text.starts_with("print")) {
      mark(report_mark(now(stage), "command", text));
    }
  }

  void stepping(const Stage& /*stage*/, double /*seconds*/) override { changed_ = true; }

  void stepped(const Stage& stage) override {
    if (is_due(stage)) capture(stage);
  }

  void event(const Stage& stage, const Event& event) override {
    const Character& character = stage.character();
    const double ago =
        character.speed() > 0 ? to_seconds(character.now() - event.time) / character.speed() : 0;
    if (auto report = report_event(stage.graph(), event, std::max(0.0, now(stage) - ago))) {
      mark(std::move(*report));
    }
  }

  void checked(const Stage& stage, const scenario::Expectation& expectation) override {
    if (!expectation.held) return;
    ++held_;
    mark(report_mark(now(stage), "held", stage.command()));
  }

  void problem(const Stage& stage, const Diagnostic& problem) override {
    if (problem.severity != Severity::error) {
      return mark(report_mark(now(stage), "report", line_text(stage, problem.message)));
    }
    if (++failed_ > max_failures) return;
    marks_.push_back(report_mark(now(stage), "failed", line_text(stage, problem.message)));
    changed_ = true;
    at_failure_ = true;
  }

  void finished(const Stage& stage) override { capture(stage); }

  [[nodiscard]] std::string html() const override {
    std::vector<std::string> models;
    const auto scene = [&](const Act& act) { return report_act(act, models); };
    const JsonText scenes = JsonText::array(acts_, scene);
    const JsonText replay = JsonText::object({{"title", title_},
                                              {"held", held_},
                                              {"failed", failed_},
                                              {"marksLeftOut", marks_left_out_},
                                              {"acts", scenes},
                                              {"frames", JsonText::array(frames_, &Frame::report)},
                                              {"marks", JsonText::array(marks_)}});
    return fmt::format("{}<script type=\"application/json\" id=\"replay\">{}</script>\n",
                       page_html(), inert(replay));
  }

 private:
  /// The part of a run that one version of the graph played.
  struct Act {
    Actor actor;
    StateId first{};
    std::set<StateId> visited;
  };

  struct Frame {
    Time time{};
    JsonText report;
    bool at_failure = false;
  };

  static double now(const Stage& stage) { return to_seconds(stage.elapsed()); }

  static std::string line_text(const Stage& stage, std::string_view text) {
    return fmt::format("line {}: {}", stage.position().line, text);
  }

  /// An act leaves its model out if the one before has the same.
  static JsonText report_act(const Act& act, std::vector<std::string>& models) {
    const Graph& graph = act.actor.graph;
    draw::Options options{first_folded(graph)};
    std::erase_if(options.folded, [&](StateId group) {
      const auto inside = act.visited.lower_bound(group);
      return inside != act.visited.end() && graph.contains(group, *inside);
    });
    JsonText report = JsonText::object({{"scene", report_scene(graph, options, act.first)}});
    const JsonText model = report_model(act.actor);
    if (models.empty() || models.back() != model.text()) {
      models.assign(1, model.text());
      report.add("model", model);
    }
    return report;
  }

  void mark(JsonText report) {
    if (marks_.size() < max_marks) return marks_.push_back(std::move(report));
    ++marks_left_out_;
  }

  [[nodiscard]] bool is_due(const Stage& stage) const {
    return frames_.empty() || stage.elapsed() - frames_.back().time >= spacing_;
  }

  void capture(const Stage& stage) {
    const Character& character = stage.character();
    if (acts_.empty() || &acts_.back().actor.graph.definition() != &stage.graph().definition()) {
      acts_.push_back({stage.actor(), character.current()});
    }
    for (std::size_t i = 0; i < stage.graph().machines().size(); ++i) {
      acts_.back().visited.insert(character.current(id_at<GraphId>(i)));
    }
    // Of the frames at one instant the last is shown, unless an earlier one shows a failure.
    if (!frames_.empty() && frames_.back().time == stage.elapsed() && !frames_.back().at_failure) {
      frames_.pop_back();
    }
    JsonText report = report_frame(character, stage.actor().rig, now(stage));
    report.add("act", acts_.size() - 1).add("atFailure", at_failure_);
    const std::size_t room = std::min(max_frames, max_frame_bytes / report.text().size());
    frames_.push_back({stage.elapsed(), std::move(report), std::exchange(at_failure_, false)});
    changed_ = false;
    if (frames_.size() > room + std::min(failed_, max_failures) + 2) thin_out();
  }

  void thin_out() {
    std::vector<Frame> kept;
    for (std::size_t i = 0; i < frames_.size(); ++i) {
      if (i % 2 == 0 || frames_[i].at_failure || i + 1 == frames_.size()) {
        kept.push_back(std::move(frames_[i]));
      }
    }
    frames_ = std::move(kept);
    spacing_ = std::max(spacing_, frames_.back().time / std::ssize(frames_));
  }

  std::string title_;
  std::vector<Act> acts_;
  std::vector<Frame> frames_;
  std::vector<JsonText> marks_;
  std::size_t marks_left_out_ = 0;
  std::size_t held_ = 0;
  std::size_t failed_ = 0;
  Time spacing_{ticks_per_second / 60};  ///< The least time between the frames of a wait.
  bool changed_ = true;                  ///< Since the last frame.
  bool at_failure_ = false;
};

}  // namespace

std::unique_ptr<Replay> make_replay(std::string title) {
  return std::make_unique<Recorder>(std::move(title));
}

}  // namespace segue::editor
