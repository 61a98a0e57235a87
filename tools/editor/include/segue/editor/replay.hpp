#pragma once

#include <memory>
#include <string>

#include <segue/scenario/observer.hpp>

namespace segue::editor {

/// Follows one run of a scenario, and makes a page that plays it back.
class Replay : public scenario::Observer {
 public:
  /// All in one file, once the run has finished.
  [[nodiscard]] virtual std::string html() const = 0;
};

[[nodiscard]] std::unique_ptr<Replay> make_replay(std::string title);

}  // namespace segue::editor
