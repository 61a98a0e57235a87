#pragma once

#include <cstddef>
#include <cstdint>

#include "importing/refusal.hpp"

namespace segue::importing {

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
  static constexpr std::uint64_t base_steps = 50'000'000;
  static constexpr std::uint64_t steps_a_byte = 250;

  std::uint64_t steps_;
};

}  // namespace segue::importing
