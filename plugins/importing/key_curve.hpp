#pragma once

#include <cstdint>
#include <vector>

#include "importing/budget.hpp"

namespace segue::importing {

/// How a curve goes from one key to the next. A `jump` takes the next key's value at once.
enum class Way : std::uint8_t { linear, hold, jump, cubic };

struct Handle {
  double slope = 0;         ///< By the second.
  double weight = 1.0 / 3;  ///< The share of the time between the keys that it reaches over.
};

struct Key {
  double time = 0;
  double value = 0;
  Way way = Way::linear;  ///< To the next key.
  Handle in;
  Handle out;
};

/// The straight line from one key to another.
struct Chord {
  double seconds = 0;
  double rise = 0;

  [[nodiscard]] bool exists() const { return seconds > 0; }
  [[nodiscard]] double slope() const { return exists() ? rise / seconds : 0; }
};

[[nodiscard]] inline Chord chord(const Key& from, const Key& to) {
  return {to.time - from.time, to.value - from.value};
}

enum class Quantity : std::uint8_t { plain, degrees };

/// One number's animation, as authoring tools keep it: each key has its own way and handles.
class KeyCurve {
 public:
  KeyCurve() = default;

  /// Refuses keys that are out of order.
  explicit KeyCurve(std::vector<Key> keys);

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  [[nodiscard]] bool varies() const { return varies_; }

  // These need at least one key. The curve holds its first and last values.
  [[nodiscard]] double last_time() const { return keys_.back().time; }
  [[nodiscard]] double at(double time) const;

  /// Adds the knots that `fit_curves` needs from 0 to `duration`. A single key adds none.
  void add_knots(double duration, Quantity quantity, std::vector<double>& knots,
                 Budget& budget) const;

 private:
  std::vector<Key> keys_;
  bool varies_ = false;
};

}  // namespace segue::importing
