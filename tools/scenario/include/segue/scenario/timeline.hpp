#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <segue/scenario/observer.hpp>

namespace segue::scenario {

/// Takes one line of output, without its line break.
using WriteLine = std::function<void(std::string_view line)>;

/// Tells a run for people to read.
[[nodiscard]] std::unique_ptr<Observer> text_timeline(WriteLine write);

/// Tells a run as one JSON object a line.
[[nodiscard]] std::unique_ptr<Observer> json_timeline(WriteLine write);

}  // namespace segue::scenario
