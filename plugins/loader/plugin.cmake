# segue_add_plugin(NAME SOURCE...)
#
# Makes the plugin library NAME.so, or NAME.dll, which exports nothing but its entry point.
function(segue_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE segue::plugin)
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Fused multiply-adds would make its logic differ between processors.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
  if(LINUX)
    # The standard library's templates ignore the preset, and some keep a library loaded for good.
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/segue_plugin.map)
    file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: segue_plugin; local: *; };\n")
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports})
  endif()
endfunction()
