#pragma once

#include <memory>
#include <string>

namespace segue {

/// A whole character at one instant, in memory. Saving into one again reuses its memory.
class Snapshot {
 public:
  Snapshot();
  Snapshot(const Snapshot& other);
  Snapshot& operator=(const Snapshot& other);
  ~Snapshot();

 private:
  friend class Character;
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace segue
