# The settings that every target of segue shares.

# Gives one of our own targets the language level, warnings and arithmetic that segue relies on.
function(segue_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  if(NOT MSVC)
    # Fused multiply-adds would make logic differ between processors.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
      $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
      $<$<CXX_COMPILER_ID:Clang>:-Wno-ambiguous-reversed-operator>)
  endif()
endfunction()

# Has `target` installed, as segue::`name`, with the include/ folder beside its CMakeLists.txt.
function(segue_export target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY SEGUE_EXPORTED ${target})
endfunction()

# segue_library(NAME SOURCE...) makes segue::NAME. Its public headers lie in include/ beside the
# caller; its private ones are included by their path from the caller's folder.
function(segue_library name)
  add_library(segue_${name} ${ARGN})
  add_library(segue::${name} ALIAS segue_${name})
  segue_export(segue_${name} ${name})
  set_target_properties(segue_${name} PROPERTIES
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  segue_settings(segue_${name})
  target_include_directories(segue_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# segue_units(TARGET UNIT=REGEX...) compiles the sources that match each pattern as one unit. Headers
# are then parsed once for each unit, which makes the build and the linter several times as fast, and
# calls between a unit's files can be inlined.
function(segue_units target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(unit IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.*)" unit "${unit}")
    set(name ${CMAKE_MATCH_1})
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "${CMAKE_MATCH_2}")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  endforeach()
endfunction()
