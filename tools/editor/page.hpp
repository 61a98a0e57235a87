#pragma once

#include <string_view>

namespace segue::editor {

/// The whole page, which page/bundle.ts builds. It is a replay if an element with the id `replay`
/// follows it, and otherwise the editor.
[[nodiscard]] std::string_view page_html();

}  // namespace segue::editor
