#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <type_traits>

#include <segue/graph/character.hpp>

namespace segue::test {

/// Hashes of all that a game can see of a character, bit for bit.
class Trace {
 public:
  /// After each update.
  void note(const Character& character);
  void note(const Plan& plan);

  /// One line, with a hash for each kind of output, and of the character's stored snapshot.
  void print(const std::string& name, const Character& character) const;

 private:
  struct Hash {
    std::uint64_t value = hash_text("");

    void add(const auto&... parts) { (add_one(parts), ...); }
    template <class T>
    void add_one(const T& part) {
      if constexpr (std::is_convertible_v<T, std::string_view>) {
        value = hash_text(part, value + 1);
      } else {
        static_assert(std::is_scalar_v<T>, "padding would be hashed");
        value = hash_text({reinterpret_cast<const char*>(&part), sizeof part}, value);
      }
    }
  };

  void note(const Layer& layer);

  Hash state_, events_, plans_, mix_, root_;
};

/// A folder of snapshots that one platform stores, and all of them restore.
struct Shelf {
  std::filesystem::path folder;
  bool stores = false;

  /// A new character in the state that the storing platform's `character` of that name was in.
  [[nodiscard]] Character restored(const std::string& name, const Character& character) const;
};

}  // namespace segue::test
