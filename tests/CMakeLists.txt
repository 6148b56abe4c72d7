find_package(GTest REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
include(GoogleTest)

# Plugins that only tests use: each fixtures/KIND/NAME.cpp.
set(CARDO_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR}/fixture_plugins)
file(MAKE_DIRECTORY ${CARDO_PLUGIN_DIR})
add_custom_target(cardo_fixtures)
file(GLOB fixtures CONFIGURE_DEPENDS fixtures/*/*.cpp)
foreach(source IN LISTS fixtures)
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME kind)
  cardo_add_plugin(${kind} ${name} SOURCES ${source})
  add_dependencies(cardo_fixtures ${kind}_${name})
endforeach()

file(GLOB test_sources CONFIGURE_DEPENDS */*.cpp)
add_executable(cardo_tests ${test_sources})
target_include_directories(cardo_tests PRIVATE .)
target_compile_options(cardo_tests PRIVATE -O1)  # which halves their compile time
set_property(SOURCE support/places.cpp PROPERTY COMPILE_DEFINITIONS
  CARDO_PROGRAM="$<TARGET_FILE:cardo>"
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  FIXTURE_PLUGINS="${CARDO_PLUGIN_DIR}")
target_link_libraries(cardo_tests PRIVATE
  cardo_server cardo_study Boost::headers GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json pugixml::pugixml TBB::tbb
  ${CSV_LIBRARY} ${TINYGLTF_LIBRARY})
set_property(SOURCE plugins/elevation_test.cpp PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(cardo_tests PRIVATE $<LINK_ONLY:cardo_elevation>)
add_dependencies(cardo_tests cardo cardo_plugins cardo_fixtures cardo_npm)
gtest_discover_tests(cardo_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

# Each web/NAME.spec.ts is one test to CTest.
file(GLOB specs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} web/*.spec.ts)
foreach(spec IN LISTS specs)
  cmake_path(GET spec STEM name)
  add_test(NAME Web.${name}
    COMMAND ${CARDO_NPM_BIN}/playwright test --config web --output ${CMAKE_CURRENT_BINARY_DIR}/web/${name} ${spec}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Web.${name} PROPERTIES ENVIRONMENT CARDO_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 1200)
endforeach()
