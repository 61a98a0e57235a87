segue_test(text SOURCES text_test.cpp LIBRARIES segue::graph)
