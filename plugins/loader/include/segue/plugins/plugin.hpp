#pragma once

/// @file
/// All that the source of a plugin library needs.

#include <cstdint>

#include <segue/graph/registry.hpp>

namespace segue {

/// It goes up with every change to the types and interfaces that a plugin shares with segue.
inline constexpr std::uint32_t plugin_version = 1;

/// Tells apart builds that lay the shared types out differently, as debug containers or another
/// standard library do.
inline constexpr std::uint64_t plugin_layout = [] {
  std::uint64_t hash = 0;
  for (const std::size_t size :
       {sizeof(Registry), sizeof(ControllerType), sizeof(Field), sizeof(Json), sizeof(Clip),
        sizeof(Clock), sizeof(Timing), sizeof(Share), sizeof(Importer), sizeof(ImportRequest),
        sizeof(Result<RawAsset>), sizeof(RawJoint), sizeof(RawCurve), sizeof(RawClip)}) {
    hash = hash * 1021 + size;
  }
  return hash;
}();

/// What a plugin library exports, as `segue_plugin`.
struct PluginEntry {
  std::uint32_t version;  ///< First in every version, since nothing else is read if it differs.
  std::uint64_t layout;
  void (*add_types)(Registry& registry);
};

}  // namespace segue

#ifdef _WIN32
#define SEGUE_PLUGIN_EXPORT __declspec(dllexport)
#else
#define SEGUE_PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

/// Once in each library, outside any namespace:
/// `SEGUE_PLUGIN(registry) { registry.add<Blink>("blink"); }`
#define SEGUE_PLUGIN(registry)                                            \
  static void segue_add_types(::segue::Registry&);                        \
  extern "C" SEGUE_PLUGIN_EXPORT const ::segue::PluginEntry segue_plugin{ \
      ::segue::plugin_version, ::segue::plugin_layout, segue_add_types};  \
  static void segue_add_types(::segue::Registry&(registry))
