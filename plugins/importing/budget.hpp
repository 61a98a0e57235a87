#pragma once

#include <cstddef>
#include <cstdint>

#include "importing/refusal.hpp"

namespace segue::importing {

/// Under a fuzzer, what even the smallest file may use is this many times less, so that any long
/// run or large allocation is a fault.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::size_t allowance_divisor = 256;
#else
inline constexpr std::size_t allowance_divisor = 1;
#endif

/// Keeps an import's time and memory in proportion to its file, which could ask for any amount.
/// A step is about a tenth of a microsecond, or four bytes.
class Budget {
 public:
  explicit Budget(std::size_t file_size)
      : steps_{base_steps + steps_a_byte * std::uint64_t{file_size}} {}

  void spend(std::uint64_t steps) {
    if (steps > steps_) {
      refuse_as("limit", "the file unpacks to far more work than a file of its size may ask for");
    }
    steps_ -= steps;
  }

 private:
  static constexpr std::uint64_t base_steps = 50'000'000 / allowance_divisor;
  static constexpr std::uint64_t steps_a_byte = 250;

  std::uint64_t steps_;
};

}  // namespace segue::importing
