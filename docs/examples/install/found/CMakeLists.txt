cmake_minimum_required(VERSION 3.14)
project(renderer C)
add_executable(renderer ../main.c)

find_package(fogmath 1.0 REQUIRED)
target_link_libraries(renderer PRIVATE fogmath::fogmath)
