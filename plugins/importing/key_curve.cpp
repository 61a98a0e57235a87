#include "importing/key_curve.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "importing/bezier.hpp"
#include "importing/fit.hpp"

namespace segue::importing {

KeyCurve::KeyCurve(std::vector<Key> keys) : keys_{std::move(keys)} {
  const auto is_timeless = [](const Key& key) { return !std::isfinite(key.time); };
  if (std::ranges::any_of(keys_, is_timeless) || !std::ranges::is_sorted(keys_, {}, &Key::time)) {
    refuse("a curve's times do not ascend");
  }
  varies_ = keys_.size() > 1 && std::ranges::any_of(keys_, [&](const Key& key) {
              return key.value != keys_[0].value || key.in.slope != 0 || key.out.slope != 0;
            });
}

double KeyCurve::at(double time) const {
  if (!varies_) return keys_.front().value;
  const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
  if (next == keys_.begin()) return next->value;
  const Key& key = next[-1];
  if (next == keys_.end() || key.way == Way::hold || time == key.time) return key.value;
  if (key.way == Way::jump) return next->value;

  const auto [seconds, rise] = chord(key, *next);
  const double progress = (time - key.time) / seconds;
  if (key.way == Way::linear) return key.value + progress * rise;
  const glm::dvec2 first = key.out.weight * glm::dvec2{1, key.out.slope * seconds};
  const glm::dvec2 second = next->in.weight * glm::dvec2{1, next->in.slope * seconds};
  return key.value + bezier_at(progress, first, glm::dvec2{1, rise} - second, rise);
}

void KeyCurve::add_knots(double duration, Quantity quantity, std::vector<double>& knots,
                         Budget& budget) const {
  // Whole turns between two samples would go unseen.
  constexpr double most_degrees = 120;
  if (keys_.size() < 2) return;
  const auto add = [&](double time) { knots.push_back(std::clamp(time, 0.0, duration)); };
  knots.insert(knots.end(), {0, duration});
  if (!varies_) return;
  budget.spend(2 * keys_.size());
  add(keys_.front().time);
  for (std::size_t i = 1; i < keys_.size(); ++i) {
    const Key& key = keys_[i - 1];
    const auto [seconds, rise] = chord(key, keys_[i]);
    add(keys_[i].time);
    if (rise != 0 && (key.way == Way::hold || seconds == 0)) {
      add(just_before(keys_[i].time));
    } else if (rise != 0 && key.way == Way::jump) {
      add(just_after(key.time));
    } else if (quantity == Quantity::degrees && std::abs(rise) > most_degrees) {
      const auto parts = static_cast<int>(std::min(std::ceil(std::abs(rise) / most_degrees), 1e9));
      budget.spend(std::uint64_t{16} * parts);
      for (int part = 1; part < parts; ++part) add(key.time + seconds * part / parts);
    }
  }
}

}  // namespace segue::importing
