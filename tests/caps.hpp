#pragma once

#include <sys/resource.h>

#include <cstddef>

namespace segue::test {

/// While it lasts, the process can have only so much memory, and is ended once it has taken so many
/// more seconds of processor time. Under a sanitizer, which needs far more of both, it does
/// nothing.
class Caps {
 public:
  Caps(std::size_t mebibytes, int seconds);
  Caps(const Caps&) = delete;
  Caps& operator=(const Caps&) = delete;
  ~Caps();

 private:
  rlimit memory_{};
  rlimit time_{};
};

}  // namespace segue::test
