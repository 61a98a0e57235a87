#pragma once

// A baked file is a header and a body. The header is 8 bytes of signature, then the version and the
// body's XXH3 hash, each in 64 bits, little-endian. baked.fbs describes the body.

#include <cstddef>
#include <string>
#include <string_view>

#include <segue/graph/diagnostic.hpp>

namespace segue::baked {

inline constexpr std::size_t header_bytes = 24;

/// The file that has this body.
[[nodiscard]] std::string seal(std::string_view body);

/// The body of a file whose header is in order.
[[nodiscard]] Result<std::string_view> unseal(std::string_view file);

}  // namespace segue::baked
