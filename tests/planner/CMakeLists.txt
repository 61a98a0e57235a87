segue_test(planner SOURCES window_test.cpp LIBRARIES segue::planner)
