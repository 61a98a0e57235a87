find_package(glm REQUIRED)
find_package(TinyGLTF REQUIRED)

add_executable(mannequin
  body.cpp
  gait.cpp
  glb.cpp
  hero_clips.cpp
  hero_figure.cpp
  main.cpp
  mesh.cpp
  pose.cpp
  shape.cpp
  solver.cpp
  tracks.cpp
  visitor_clips.cpp
  visitor_figure.cpp)
segue_settings(mannequin)
target_link_libraries(mannequin PRIVATE glm::glm TinyGLTF::TinyGLTF)

# The two files are committed, so that the graphs work from a plain checkout.
add_custom_target(example_assets
  COMMAND mannequin visitor visitor/visitor.glb
  COMMAND mannequin hero hero/hero.glb
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples
  COMMENT "Regenerating visitor.glb and hero.glb")
