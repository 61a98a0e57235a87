#include "fields.hpp"

#include <cstdint>

namespace segue::mmd {

glm::dvec3 read_position(ByteReader& reader) { return reader.vector() * glm::vec3{1, 1, -1}; }

glm::dquat read_rotation(ByteReader& reader) {
  const glm::dvec3 vector = -read_position(reader);
  // Some tools write all zeros for no rotation, which is what `normalize` makes of them.
  return glm::normalize(glm::dquat{reader.finite(), vector});
}

Converter::Converter(const char* from, const char* to) : handle_{iconv_open(to, from)} {
  if (reinterpret_cast<std::intptr_t>(handle_) != -1) return;
  importing::refuse_as("unsupported", fmt::format("this system cannot convert {} to {}", from, to));
}

Converter::~Converter() { iconv_close(handle_); }

std::string Converter::operator()(std::string_view text) const {
  std::string input{text};
  std::string output(3 * text.size(), '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t left = input.size();
  std::size_t room = output.size();
  for (; iconv(handle_, &from, &left, &to, &room), left > 0; ++from, --left, --room) *to++ = '?';
  output.resize(output.size() - room);
  return output;
}

}  // namespace segue::mmd
