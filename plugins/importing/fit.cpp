#include "importing/fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include <glm/gtc/quaternion.hpp>

namespace segue::importing {
namespace {

constexpr double metres_tolerance = 1e-5;
constexpr double ratio_tolerance = 3e-5;
constexpr std::uint64_t steps_a_key = 16;

/// The least time that tells two keys apart, once it is stored as a float.
double instant(double time) { return std::max(1e-6, std::abs(time) * 1.5e-7); }

/// A span this short is not halved again.
double shortest_span(double time) { return std::max(1e-5, 8 * instant(time)); }

double distance_squared(const glm::dvec4& a, const glm::dvec4& b) { return glm::dot(a - b, a - b); }

/// One target's values at a span's start, its end, and the five sixths between.
using Sixths = std::array<glm::dvec4, 7>;

/// Collects one curve, span by span, as cubic keys, and notes whether something simpler would do.
class CurveBuilder {
 public:
  CurveBuilder(const FitTarget& target, double time, const glm::dvec4& value)
      : curve_{target.target, target.channel, Interpolation::cubic},
        tolerance_{target.tolerance},
        last_{value} {
    add_key(time, {}, {}, value);
  }

  /// Continues the curve to `time` if one cubic fits the samples.
  bool try_span(double time, Sixths values) {
    align(values);
    if (std::ranges::all_of(values, [&](const auto& value) { return is_held(value); })) {
      hold(time);
      return true;
    }
    // The slopes of the cubic through the thirds. The sixths between them then test it.
    const glm::dvec4 out = -5.5 * values[0] + 9.0 * values[2] - 4.5 * values[4] + values[6];
    const glm::dvec4 in = 5.5 * values[6] - 9.0 * values[4] + 4.5 * values[2] - values[0];
    for (const int sixth : {1, 3, 5}) {
      const double u = sixth / 6.0;
      const double v = 1 - u;
      const glm::dvec4 fitted =
          v * v * ((1 + 2 * u) * values[0] + u * out) + u * u * ((1 + 2 * v) * values[6] - v * in);
      if (!is_near(fitted, values[sixth])) return false;
    }
    stepped_ = false;
    linear_ = linear_ && is_straight(values);
    const double seconds = time - last_time_;
    add_key(time, out / seconds, in / seconds, values[6]);
    return true;
  }

  /// Continues the curve to `time`, which is too near for the way there to matter.
  void jump(double time, glm::dvec4 value) {
    align({&value, 1});
    if (is_held(value)) return hold(time);
    const double seconds = time - last_time_;
    const bool sudden = seconds < 2 * instant(time);
    stepped_ = stepped_ && sudden;
    const glm::dvec4 slope = sudden ? glm::dvec4{0} : (value - last_) / seconds;
    add_key(time, slope, slope, value);
  }

  RawCurve finish() && {
    if (!linear_) return std::move(curve_);
    const bool constant = curve_.times.size() == 1 || (curve_.times.size() == 2 && holding_);
    curve_.interpolation = stepped_ && !constant ? Interpolation::step : Interpolation::linear;
    std::vector<glm::vec4> values(curve_.times.size());
    for (std::size_t key = 0; key < values.size(); ++key) values[key] = curve_.values[3 * key + 1];
    curve_.values = std::move(values);
    return std::move(curve_);
  }

 private:
  [[nodiscard]] bool is_rotation() const { return curve_.channel == Channel::rotation; }

  /// Gives each rotation the sign that is nearer to the one before it.
  void align(std::span<glm::dvec4> values) const {
    if (!is_rotation()) return;
    const glm::dvec4* previous = &last_;
    for (glm::dvec4& value : values) {
      if (glm::dot(value, *previous) < 0) value = -value;
      previous = &value;
    }
  }

  [[nodiscard]] bool is_held(const glm::dvec4& value) const {
    return distance_squared(value, last_) <= 1e-4 * tolerance_ * tolerance_;
  }

  [[nodiscard]] bool is_near(const glm::dvec4& fitted, const glm::dvec4& value) const {
    const double allowed = tolerance_ * tolerance_ + 1e-13 * glm::dot(value, value);
    return distance_squared(is_rotation() ? glm::normalize(fitted) : fitted, value) <= allowed;
  }

  /// Evenly spaced values on a line, or on a great circle, each lie midway between their
  /// neighbours.
  [[nodiscard]] bool is_straight(const Sixths& values) const {
    const auto midway = [&](int from, int to) {
      return is_near((values[from] + values[to]) / 2.0, values[(from + to) / 2]);
    };
    const bool short_arc = !is_rotation() || glm::dot(values[0], values[6]) > 0;
    return short_arc && midway(0, 6) && midway(0, 4) && midway(2, 6);
  }

  void hold(double time) {
    if (holding_) {
      curve_.times.back() = static_cast<float>(last_time_ = time);
      return;
    }
    add_key(time, {}, {}, last_);
    holding_ = true;
  }

  void add_key(double time, const glm::dvec4& out, const glm::dvec4& in, const glm::dvec4& value) {
    if (!curve_.values.empty()) curve_.values.back() = out;
    curve_.times.push_back(static_cast<float>(time));
    curve_.values.insert(curve_.values.end(), {glm::vec4{in}, glm::vec4{value}, glm::vec4{0}});
    last_ = value;
    last_time_ = time;
    holding_ = false;
  }

  RawCurve curve_;
  double tolerance_;
  glm::dvec4 last_;
  double last_time_ = 0;
  bool holding_ = false;  ///< The last span was flat.
  bool stepped_ = true;
  bool linear_ = true;
};

/// Fits all targets side by side, since one evaluation serves them all.
class Fitter {
 public:
  Fitter(std::span<const FitTarget> targets, double start, const Evaluate& evaluate, Budget& budget)
      : evaluate_{evaluate}, budget_{budget}, all_(targets.size()), time_{start} {
    std::iota(all_.begin(), all_.end(), 0);
    const Row first = sample(start);
    for (const std::size_t i : all_) curves_.emplace_back(targets[i], start, samples_[first + i]);
  }

  void advance(double to) {
    const double from = std::exchange(time_, to);
    const Row end = sample(to);
    if (to - from < shortest_span(to)) {
      for (const std::size_t i : all_) curves_[i].jump(to, samples_[end + i]);
    } else {
      const double third = (to - from) / 3;
      refine(from, to, {0, sample(from + third), sample(to - third), end}, all_);
    }
    std::copy_n(&samples_[end], all_.size(), samples_.begin());
    samples_.resize(all_.size());
  }

  std::vector<RawCurve> finish() && {
    std::vector<RawCurve> curves;
    curves.reserve(curves_.size());
    for (CurveBuilder& curve : curves_) curves.push_back(std::move(curve).finish());
    return curves;
  }

 private:
  /// Where one evaluation's values start in `samples_`.
  using Row = std::size_t;

  Row sample(double time) {
    budget_.spend(all_.size());
    const Row row = samples_.size();
    samples_.resize(row + all_.size());
    const auto values = std::span{samples_}.subspan(row);
    evaluate_(time, values);
    for (const glm::dvec4& value : values) {
      if (glm::dot(value, value) < std::numeric_limits<float>::max()) continue;
      refuse("the motion at {:g} seconds is too large, or not a number", time);
    }
    return row;
  }

  /// Fits the `pending` curves from `from` to `to`, halving the span for those that need it.
  void refine(double from, double to, const std::array<Row, 4>& thirds,
              std::span<const std::size_t> pending) {
    const Row mark = samples_.size();
    const double sixth = (to - from) / 6;
    const std::array rows{thirds[0], sample(from + sixth), thirds[1], sample(from + 3 * sixth),
                          thirds[2], sample(to - sixth),   thirds[3]};
    const bool divisible = to - from > 2 * shortest_span(to);
    std::vector<std::size_t> unfit;
    for (const std::size_t i : pending) {
      Sixths values;
      std::ranges::transform(rows, values.begin(), [&](Row row) { return samples_[row + i]; });
      if (curves_[i].try_span(to, values)) continue;
      if (divisible) {
        unfit.push_back(i);
      } else {
        curves_[i].jump(to, values.back());
      }
    }
    budget_.spend(pending.size() * steps_a_key);
    if (!unfit.empty()) {
      const double middle = from + 3 * sixth;
      refine(from, middle, {rows[0], rows[1], rows[2], rows[3]}, unfit);
      refine(middle, to, {rows[3], rows[4], rows[5], rows[6]}, unfit);
    }
    samples_.resize(mark);
  }

  const Evaluate& evaluate_;
  Budget& budget_;
  std::vector<std::size_t> all_;
  double time_;
  std::vector<glm::dvec4> samples_;  ///< A stack of rows, with the values at `time_` first.
  std::vector<CurveBuilder> curves_;
};

}  // namespace

std::vector<RawCurve> fit_curves(std::span<const FitTarget> targets, std::vector<double> knots,
                                 const Evaluate& evaluate, Budget& budget) {
  if (targets.empty()) return {};
  if (knots.empty()) knots.push_back(0);
  // Of knots that round to the same float, the last counts.
  std::ranges::sort(knots, std::greater{});
  const auto rounded = [](double time) { return static_cast<float>(time); };
  knots.erase(std::ranges::unique(knots, {}, rounded).begin(), knots.end());

  Fitter fitter{targets, knots.back(), evaluate, budget};
  for (knots.pop_back(); !knots.empty(); knots.pop_back()) fitter.advance(knots.back());
  return std::move(fitter).finish();
}

RawCurve fit_curve(const FitTarget& target, std::vector<double> knots,
                   const std::function<glm::dvec4(double time)>& evaluate, Budget& budget) {
  const auto write = [&](double time, std::span<glm::dvec4> values) { values[0] = evaluate(time); };
  return std::move(fit_curves({&target, 1}, std::move(knots), write, budget).front());
}

std::array<FitTarget, 3> joint_targets(const RawAsset& rig, int joint,
                                       const glm::dvec3& scale_above) {
  const double scale = glm::length(rig.joints[joint].rest.scale);
  return {
      {{joint, Channel::translation, metres_tolerance / std::max(glm::length(scale_above), 1e-3)},
       {joint, Channel::rotation, rotation_tolerance},
       {joint, Channel::scale, ratio_tolerance * std::max(scale, 1e-3)}}};
}

FitTarget morph_target(int morph) { return {morph, Channel::morph, ratio_tolerance}; }

double just_before(double time) { return time - instant(time); }
double just_after(double time) { return time + instant(time); }

}  // namespace segue::importing
