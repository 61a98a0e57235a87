#pragma once

// The limits on a character's graph files. A file counts each time that it is used.

#include <cstddef>

namespace segue {

inline constexpr std::size_t max_states = 65'535;
inline constexpr std::size_t max_variables = 65'535;
inline constexpr std::size_t max_transitions = 1'000'000;
inline constexpr std::size_t max_exits = 16'000'000;  ///< Once groups and "*" stand for states.
inline constexpr std::size_t max_json_values = 10'000'000;
inline constexpr std::size_t max_all_text_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_name_bytes = 4096;  ///< Of a state, with its graph and groups.
/// Of all imported clips, with an asset's counted each time that it is named.
inline constexpr std::size_t max_clip_name_bytes = std::size_t{64} << 20;
/// Joints and morphs in all layers' masks and lists of modes.
inline constexpr std::size_t max_style_entries = 16'000'000;

inline constexpr std::size_t max_file_depth = 16;
inline constexpr int max_group_depth = 64;
inline constexpr int max_controller_depth = 64;

inline constexpr std::size_t max_block_bytes = std::size_t{16} << 20;

}  // namespace segue
