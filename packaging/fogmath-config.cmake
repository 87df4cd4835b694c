# find_package(fogmath) reads this from PREFIX/share/cmake/fogmath. The prefix may be moved.
if(NOT TARGET fogmath::fogmath)
    get_filename_component(_fogmath_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
    add_library(fogmath::fogmath INTERFACE IMPORTED)
    set_target_properties(fogmath::fogmath PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${_fogmath_include}")
    if(UNIX)
        set_target_properties(fogmath::fogmath PROPERTIES INTERFACE_LINK_LIBRARIES m)
    endif()
    unset(_fogmath_include)
endif()
