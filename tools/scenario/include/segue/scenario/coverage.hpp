#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <segue/scenario/observer.hpp>

namespace segue::scenario {

/// Follows any number of runs, and tells which states and transitions none of them reached. They
/// are told apart by where they are written, so a file that several graphs share counts once.
class Coverage final : public Observer {
 public:
  struct Item {
    std::string file;
    Position at;
    bool is_state = false;
    std::string name;  ///< A state's, or `from -> to`.
    bool reached = false;
  };

  /// In order of file and place.
  [[nodiscard]] std::vector<Item> items() const;

  void started(const Stage& stage) override;
  void event(const Stage& stage, const Event& event) override;
  void finished(const Stage& stage) override;

 private:
  struct Key {
    std::string file;
    int line = 0;
    int column = 0;
    bool is_transition = false;
    friend auto operator<=>(const Key&, const Key&) = default;
  };

  void follow(const Graph& graph);

  std::map<Key, Item> items_;
  std::optional<Graph> graph_;
  std::vector<Item*> of_state_;
  std::vector<Item*> of_transition_;
};

}  // namespace segue::scenario
