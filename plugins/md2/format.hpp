#pragma once

namespace segue::md2 {

/// The importer's name, which marks its clips' frame tracks.
inline constexpr const char* format = "MD2";

}  // namespace segue::md2
