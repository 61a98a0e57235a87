#pragma once

#include <algorithm>
#include <span>

#include <segue/graph/graph.hpp>

namespace segue {

[[nodiscard]] inline float eased(Curve curve, float u) {
  switch (curve) {
    case Curve::linear:
      break;
    case Curve::smooth:
      return u * u * (3 - 2 * u);
    case Curve::ease_in:
      return u * u;
    case Curve::ease_out:
      return u * (2 - u);
  }
  return u;
}

/// How far a fade has come.
struct Rise {
  Ramp ramp;
  float floor = 0;
  Curve curve = Curve::linear;

  [[nodiscard]] static Rise over(Time start, Time duration) {
    if (duration == Time{}) return {{start, 1, 0}};
    return {{start, 0, 1 / static_cast<double>(duration.count())}};
  }

  [[nodiscard]] float at(Time time) const {
    const auto u = static_cast<float>(std::clamp(ramp.at(time), 0.0, 1.0));
    return floor + (1 - floor) * eased(curve, u);
  }
};

/// One thing that fades in over those before it. All zeros is an empty place.
struct Fade {
  Time start{};
  Time duration{};
  float floor = 0;       ///< Weight that it has inherited.
  std::uint16_t id = 0;  ///< Its owner's name for what fades.
  Curve curve = Curve::linear;
  std::uint8_t taken = 0;  ///< One more than its slot.

  /// Which of its owner's pieces of memory it has, for as long as it lasts.
  [[nodiscard]] std::size_t slot() const { return taken - 1U; }
  [[nodiscard]] Time end() const { return start + duration; }
  [[nodiscard]] Rise rise() const { return {Rise::over(start, duration).ramp, floor, curve}; }
};

/// A stack of fades, oldest first, whose weights sum to 1. With progress u, a fade weighs u and
/// scales all beneath it by 1 − u. It is a view of memory that its owner keeps.
///
/// `drop(fade)` is called for each fade that leaves the stack, before its slot is given away.
class Fader {
 public:
  explicit Fader(std::span<Fade> room) : room_{room} {
    while (size_ < room.size() && room[size_].taken != 0) ++size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Fade& operator[](std::size_t i) const { return room_[i]; }
  [[nodiscard]] Fade& newest() const { return room_[size_ - 1]; }
  [[nodiscard]] std::span<Fade> fades() const { return room_.first(size_); }

  [[nodiscard]] float weight(std::size_t i, Time now) const {
    float weight = progress(i, now);
    for (std::size_t above = i + 1; above < size_; ++above) weight *= 1 - progress(above, now);
    return weight;
  }

  /// The next instant at which something has faded out.
  [[nodiscard]] Time next_drop() const {
    Time next = never;
    for (std::size_t i = 1; i < size_; ++i) next = std::min(next, room_[i].end());
    return next;
  }

  template <class Drop>
  void drop_faded(Time now, Drop drop) {
    std::size_t bottom = size_ == 0 ? 0 : size_ - 1;
    while (bottom > 0 && room_[bottom].end() > now) --bottom;
    for (; bottom > 0; --bottom) erase(0, drop);
  }

  template <class Drop>
  void clear(Drop drop) {
    while (size_ > 0) erase(0, drop);
  }

  template <class Drop>
  Fade& push(Fade fade, Time now, Drop drop) {
    if (fade.duration == Time{} || room_.size() == 1) clear(drop);
    if (size_ == room_.size()) evict(now, drop);
    for (fade.taken = 1; std::ranges::count(fades(), fade.taken, &Fade::taken) > 0;) ++fade.taken;
    return room_[size_++] = fade;
  }

 private:
  [[nodiscard]] float progress(std::size_t i, Time now) const {
    return i == 0 ? 1 : room_[i].rise().at(now);
  }

  /// The lightest gives its weight to a neighbour, so that no other weight jumps.
  template <class Drop>
  void evict(Time now, Drop drop) {
    std::size_t lightest = 0;
    for (std::size_t i = 1; i < size_; ++i) {
      if (weight(i, now) < weight(lightest, now)) lightest = i;
    }
    if (lightest > 0) {
      float& floor = room_[lightest - 1].floor;
      floor += (1 - floor) * progress(lightest, now);
    }
    erase(lightest, drop);
  }

  template <class Drop>
  void erase(std::size_t i, Drop drop) {
    const Fade gone = room_[i];
    std::ranges::copy(fades().subspan(i + 1), room_.begin() + static_cast<std::ptrdiff_t>(i));
    room_[--size_] = {};
    drop(gone);
  }

  std::span<Fade> room_;
  std::size_t size_ = 0;
};

}  // namespace segue
