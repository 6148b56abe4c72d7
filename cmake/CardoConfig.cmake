# find_package(Cardo) gives the library Cardo::sdk, and the functions in CardoPlugin.cmake.
get_filename_component(CARDO_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET Cardo::sdk)
  add_library(Cardo::sdk SHARED IMPORTED)
  set_target_properties(Cardo::sdk PROPERTIES
    IMPORTED_LOCATION "${CARDO_PREFIX}/lib/libcardo.so"
    INTERFACE_INCLUDE_DIRECTORIES "${CARDO_PREFIX}/include"
    INTERFACE_COMPILE_FEATURES cxx_std_20
    # With no build type, CMake would not optimise at all.
    INTERFACE_COMPILE_OPTIONS "-ffp-contract=off;$<$<CONFIG:>:-O2>")
endif()

if(NOT DEFINED CARDO_PLUGIN_DIR)
  set(CARDO_PLUGIN_DIR "${CMAKE_BINARY_DIR}/plugins")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/CardoPlugin.cmake")
