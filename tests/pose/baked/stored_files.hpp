#pragma once

#include <string>
#include <string_view>

#include <segue/baked/baked.hpp>
#include <segue/controllers/built_in.hpp>

#include "folders.hpp"

namespace segue::test {

/// The bytes of a baked file that is kept beside the tests.
inline std::string stored_file(const char* name) {
  return read_file(source_folder() / "tests/pose/baked" / name, max_baked_bytes).value();
}

inline Result<Actor> load_bytes(std::string_view bytes) {
  static const Registry controllers = built_in_controllers();
  return load_baked(std::as_bytes(std::span{bytes}), controllers);
}

}  // namespace segue::test
