# A plugin project to copy. It builds against an installed segue.
cmake_minimum_required(VERSION 3.25)
project(lamp LANGUAGES CXX)

find_package(segue 0.1 REQUIRED)

segue_add_plugin(lamp lamp.cpp)

enable_testing()
segue_add_scenarios(lamp tests ARGUMENTS --plugin $<TARGET_FILE:lamp>)
