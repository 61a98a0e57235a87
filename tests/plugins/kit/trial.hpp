#pragma once

#include <string>
#include <vector>

#include <segue/graph/character.hpp>
#include <segue/graph/load.hpp>

namespace segue::test {

/// One of the libraries that are built beside these tests.
[[nodiscard]] std::filesystem::path library(const std::string& name);

/// The built-in controllers, `actions`, `particles`, and `probe` from its library.
[[nodiscard]] Registry kit_registry();

[[nodiscard]] Result<LoadedGraph> load_json(const std::string& json,
                                            const Registry& registry = kit_registry());

/// Why a graph does not load, or nothing if it does.
[[nodiscard]] std::string problems_of(const std::string& json);

/// A character, and what its controllers have emitted and reported.
class Trial {
 public:
  explicit Trial(const std::string& json, double fps = 60);

  void wait(double seconds);
  /// Requests `state`, and starts for it at once.
  void go(const std::string& state);
  /// The events since the last call, each as `name text time`.
  [[nodiscard]] std::vector<std::string> heard();
  /// The sum of the values of all events with this name and text.
  [[nodiscard]] double total(std::string_view name, std::string_view text = {}) const;

  Character character;
  double arrived_at = -1;

 private:
  double fps_;
  std::vector<Event> events_;
  std::size_t heard_ = 0;
};

inline constexpr std::array frame_rates{1.0, 7.0, 60.0, 144.0};

}  // namespace segue::test
