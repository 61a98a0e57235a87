segue_test(controllers SOURCES controllers_test.cpp LIBRARIES test_graphs)
