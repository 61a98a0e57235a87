#pragma once

#include <string>
#include <string_view>

namespace segue::baked {

/// Thrown to give up reading or writing a baked file. It never leaves the library.
struct Refusal {
  std::string code;
  std::string message;
};

[[nodiscard]] inline std::string damage_message(std::string_view cause) {
  return "the baked file is damaged: " + std::string{cause};
}

/// Refuses the file, for `cause`, unless `holds`.
inline void require(bool holds, std::string_view cause) {
  if (!holds) throw Refusal{"damaged-bake", damage_message(cause)};
}

}  // namespace segue::baked
