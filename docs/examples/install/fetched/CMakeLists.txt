# Configure with -DFOGMATH_URL=... and -DFOGMATH_TAG=..., a git repository and a commit in it.
cmake_minimum_required(VERSION 3.14)
project(renderer C)
add_executable(renderer ../main.c)

include(FetchContent)
FetchContent_Declare(fogmath GIT_REPOSITORY ${FOGMATH_URL} GIT_TAG ${FOGMATH_TAG})
FetchContent_MakeAvailable(fogmath)
target_link_libraries(renderer PRIVATE fogmath::fogmath)
