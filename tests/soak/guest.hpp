#pragma once

#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include <segue/segue.hpp>

namespace segue::test {

/// What has happened to all guests together.
struct Ledger {
  std::uint64_t updates = 0;
  std::uint64_t accepted = 0;
  std::uint64_t arrived = 0;
  std::uint64_t superseded = 0;
  std::uint64_t cancelled = 0;
  std::uint64_t exact_etas = 0;  ///< That came true to the tick.
  Time longest_request{};
  double worst_clock_error = 0;  ///< In ticks.
};

/// Throws unless `holds`.
void insist(bool holds, std::string_view rule);

/// Frames of uneven length: most from 1/144 to 1/15 s, some empty, and now and then a hitch.
class Frames {
 public:
  explicit Frames(std::uint32_t seed) : random_{seed + 1} {}

  [[nodiscard]] double next();
  /// The exact sum of those so far.
  [[nodiscard]] long double seconds() const { return static_cast<long double>(units_) * unit; }

 private:
  /// Each frame is a whole number of these, which is no whole number of ticks.
  static constexpr double unit = 0x1p-30;

  std::minstd_rand random_;
  std::uint64_t units_ = 0;
};

/// A zoo visitor under a game that asks for things at random. A twin gets the same calls at the
/// same instants but no frames between them, and so shows any drift that frames bring.
class Guest {
 public:
  Guest(const Actor& actor, std::uint32_t seed, Ledger& ledger);

  void live_until(double seconds);
  [[nodiscard]] bool is_waiting() const { return target_ != StateId::none; }

 private:
  void interfere();
  void request(StateId target);
  void set(std::string_view variable, const Value& value);
  void hear(const Event& event);
  void compare();

  const Actor& actor_;
  Ledger& ledger_;
  Frames frames_;
  std::mt19937 random_;
  Character character_;
  Character twin_;
  StateId target_ = StateId::none;  ///< Of the request that has not been heard to end.
  Time asked_{};
  Time due_ = never;  ///< If its ETA was exact, and no input has changed since.
};

}  // namespace segue::test
