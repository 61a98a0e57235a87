#pragma once

#include <segue/scenario/json_text.hpp>
#include <segue/segue.hpp>

namespace segue::editor {

/// The rig, and the glTF file that has its meshes if there is one. See `Model` in protocol.ts.
[[nodiscard]] JsonText report_model(const Actor& actor);

}  // namespace segue::editor
