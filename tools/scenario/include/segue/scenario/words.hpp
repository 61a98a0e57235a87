#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <segue/segue.hpp>

namespace segue::scenario {

inline constexpr double default_tolerance = 0.001;

/// One line of a scenario, without its line break.
struct Line {
  int number = 0;
  std::string_view text;
};

/// A `Value` that owns its text.
using Literal = std::variant<double, bool, std::string>;

/// A text points into `literal`.
[[nodiscard]] Value to_value(const Literal& literal);

/// `name` as a scenario spells it: in double quotes, unless it is a plain word.
[[nodiscard]] std::string spell(std::string_view name);

/// `value` as a `set` command spells it.
[[nodiscard]] std::string spell_value(const Literal& value);

/// Reads the words of one command in turn. After a problem, which it keeps, it gives only defaults.
class Words {
 public:
  /// Without an actor, names are read but not looked up. All three must outlive it.
  Words(const std::filesystem::path& file, Line line, const Actor* actor);

  [[nodiscard]] bool at_end() const;
  /// Moves past `keywords`, one or several, if they come next.
  bool take(std::string_view keywords);
  void require(std::string_view keyword);

  /// @name Words and numbers
  /// `what` completes "expected ...".

  std::string word(std::string_view what);
  /// All up to the line's end or its comment, as written. Quotes round the whole are taken off.
  std::string rest(std::string_view what);
  /// The rest, as a path from the scenario's folder.
  std::filesystem::path path();
  double number(std::string_view what = "a number");
  double number(std::string_view what, double min, double max);
  double seconds();
  std::uint64_t count(std::string_view what);
  /// What follows a `+-`, or the default.
  double tolerance();

  /// @name Names
  /// Each is looked up in the actor.

  StateId state();
  GraphId graph();
  ClipId clip();
  VariableId variable();
  /// A value of the type that `variable` has.
  Literal value(VariableId variable);
  std::size_t joint();
  std::size_t morph();

  /// @name Problems and places

  /// Reports a problem, `bytes` into the word last read.
  void fail(std::string code, std::string message, std::size_t bytes = 0);
  void fail(const Diagnostics& problems);
  /// Reports any words that are left.
  void finish();
  /// This command may change the graph, so the names in later ones are looked up only as they run.
  void changes_graph() { actor_ = nullptr; }

  [[nodiscard]] const Actor* actor() const { return actor_; }
  [[nodiscard]] const std::optional<Diagnostic>& problem() const { return problem_; }
  /// The place of the word last read.
  [[nodiscard]] Position position() const { return position_at(last_); }
  /// All that has been read, as written.
  [[nodiscard]] std::string_view read() const;
  [[nodiscard]] bool last_was_quoted() const;

 private:
  bool begin(std::string_view what);
  std::string quoted_word();
  void move_to(std::size_t end);
  [[nodiscard]] Position position_at(std::size_t offset) const;
  template <class Id>
  Id look_up(std::string_view what, Result<Id> (Graph::*find)(std::string_view) const);

  const std::filesystem::path& file_;
  Line line_;
  const Actor* actor_;
  std::size_t next_ = 0;
  std::size_t last_ = 0;
  std::size_t last_end_ = 0;
  std::optional<Diagnostic> problem_;
};

}  // namespace segue::scenario
