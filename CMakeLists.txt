# The headers alone, as the target fogmath::fogmath. The Makefile builds the command and the tests.
cmake_minimum_required(VERSION 3.14...3.25)

file(STRINGS include/fogmath/types.h version_line REGEX "define FOG_VERSION_STRING")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(fogmath VERSION ${version} LANGUAGES NONE)

add_library(fogmath INTERFACE)
add_library(fogmath::fogmath ALIAS fogmath)
target_include_directories(fogmath INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
if(UNIX)
    target_link_libraries(fogmath INTERFACE m)
endif()

string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" is_top_level)
option(FOGMATH_INSTALL "Install fogmath's headers and package files" ${is_top_level})
if(FOGMATH_INSTALL)
    configure_file(packaging/fogmath.pc.in fogmath.pc @ONLY)
    install(DIRECTORY include/fogmath DESTINATION include)
    install(FILES "${PROJECT_BINARY_DIR}/fogmath.pc" DESTINATION lib/pkgconfig)
    install(FILES packaging/fogmath-config.cmake packaging/fogmath-config-version.cmake
        DESTINATION share/cmake/fogmath)
    install(FILES LICENSE DESTINATION share/doc/fogmath)
endif()
