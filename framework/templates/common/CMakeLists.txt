cmake_minimum_required(VERSION 3.25)
project(starter LANGUAGES CXX)
enable_testing()

find_package(Cardo REQUIRED HINTS [==[@PREFIX@]==])
cardo_add_plugin(@KIND@ starter SOURCES starter.cpp)
cardo_test_plugin(@KIND@ starter)
