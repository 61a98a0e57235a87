# segue_add_plugin(NAME SOURCE...)
#
# Makes the plugin library NAME.so, or NAME.dll, which exports nothing but its entry point.
function(segue_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE segue::plugin)
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Fused multiply-adds would make its logic differ between processors. GCC's unique symbols would
  # keep the library loaded for good.
  target_compile_options(${name} PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
endfunction()
