#pragma once

#include <string>
#include <string_view>

#include <iconv.h>
#include <glm/gtc/quaternion.hpp>

#include "importing/byte_reader.hpp"

// The kinds of field that PMD, PMX and VMD share.

namespace segue::mmd {

using importing::ByteReader;

/// MMD is left-handed; these come back right-handed.
[[nodiscard]] glm::dvec3 read_position(ByteReader& reader);
[[nodiscard]] glm::dquat read_rotation(ByteReader& reader);

/// Converts text between encodings. A byte that does not convert becomes `?`.
class Converter {
 public:
  Converter(const char* from, const char* to);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter();

  [[nodiscard]] std::string operator()(std::string_view text) const;

 private:
  iconv_t handle_;
};

}  // namespace segue::mmd
