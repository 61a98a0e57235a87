# Tests that read the repository's own files.
segue_test(project SOURCES layering_test.cpp pages_test.cpp tree.cpp)
