segue_library(particles particles.cpp)
target_link_libraries(segue_particles PUBLIC segue::graph)
