#include "caps.hpp"

#include <ctime>
#include <stdexcept>

namespace segue::test {

Caps::Caps(std::size_t mebibytes, int seconds) {
  getrlimit(RLIMIT_DATA, &memory_);
  getrlimit(RLIMIT_CPU, &time_);
  if (SEGUE_SANITIZED) return;
  const rlimit memory{mebibytes << 20, memory_.rlim_max};
  const rlimit time{static_cast<rlim_t>(std::clock() / CLOCKS_PER_SEC + 1 + seconds),
                    time_.rlim_max};
  if (setrlimit(RLIMIT_DATA, &memory) != 0 || setrlimit(RLIMIT_CPU, &time) != 0) {
    throw std::runtime_error{"the caps cannot be set"};
  }
}

Caps::~Caps() {
  setrlimit(RLIMIT_DATA, &memory_);
  setrlimit(RLIMIT_CPU, &time_);
}

}  // namespace segue::test
