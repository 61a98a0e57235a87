#pragma once

#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace segue::fuzz {

/// Edits text by whole numbers, words, lines and JSON items, which keeps far more inputs readable
/// than edits of bytes do.
class Mutator {
 public:
  /// What it inserts comes from `donors`, and from the text itself.
  explicit Mutator(const std::vector<std::string>& donors);

  void mutate(std::string& text, std::minstd_rand& random) const;

 private:
  void replace_word(std::string& text, std::minstd_rand& random) const;
  void edit_line(std::string& text, std::minstd_rand& random) const;
  void edit_item(std::string& text, std::minstd_rand& random) const;

  std::vector<std::string> words_;
  std::vector<std::string> lines_;
  /// By the key of the nearest member that holds them.
  std::map<std::string, std::vector<std::string>, std::less<>> items_;
};

}  // namespace segue::fuzz
