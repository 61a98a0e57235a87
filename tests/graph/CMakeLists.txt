segue_test(assemble SOURCES assemble_test.cpp LIBRARIES segue::graph)
segue_test(text SOURCES text_test.cpp LIBRARIES segue::graph)
