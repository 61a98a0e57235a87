segue_library(check
  check.cpp
  conditions.cpp
  latency.cpp
  reading.cpp
  rig_size.cpp
  settings.cpp
  starter.cpp

  explore/explore.cpp
  explore/jump_watch.cpp
  explore/request_watch.cpp
  explore/shrink.cpp
  explore/trial.cpp

  rules/circles.cpp
  rules/rivals.cpp
  rules/seams.cpp
  rules/states.cpp
  rules/targets.cpp
  rules/windows.cpp)
segue_units(segue_check "rules=^(check|conditions|latency|reading|settings|rules/)"
            "play=^(rig_size|starter|explore/)")
find_package(Boost REQUIRED)
target_link_libraries(segue_check PUBLIC segue::scenario PRIVATE Boost::headers fmt::fmt)
