#include "seal.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace segue::baked {
namespace {

/// A transfer that takes the file for text spoils this.
constexpr std::string_view signature = "\x89segue\r\n";
constexpr std::uint64_t version = 1;

struct Header {
  std::array<char, signature.size()> start;
  std::uint64_t version;
  std::uint64_t hash;
};
static_assert(sizeof(Header) == header_bytes && std::endian::native == std::endian::little);

std::uint64_t hash_of(std::string_view body) { return XXH3_64bits(body.data(), body.size()); }

}  // namespace

std::string seal(std::string_view body) {
  Header header{{}, version, hash_of(body)};
  signature.copy(header.start.data(), signature.size());
  return std::string{reinterpret_cast<const char*>(&header), sizeof header}.append(body);
}

Result<std::string_view> unseal(std::string_view file) {
  if (!file.starts_with(signature)) return failure({}, "damaged-bake", "this is not a baked file");
  if (file.size() > header_bytes) {
    Header header{};
    std::memcpy(&header, file.data(), sizeof header);
    if (header.version != version) {
      return failure({}, "unknown-version",
                     fmt::format("this segue reads version {} of baked files, not {}; use a newer "
                                 "segue, or bake the file again with this one",
                                 version, header.version));
    }
    const std::string_view body = file.substr(header_bytes);
    if (header.hash == hash_of(body)) return body;
  }
  return failure({}, "damaged-bake", "the baked file is damaged or cut short");
}

}  // namespace segue::baked
