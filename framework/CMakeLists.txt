# The SDK: all that a plugin links.
add_library(cardo_sdk SHARED
  geometry/box_grid.cpp
  geometry/noise.cpp
  geometry/parallel.cpp
  geometry/polygon.cpp
  geometry/raster.cpp
  geometry/region.cpp
  geometry/segment.cpp
  geometry/segment_index.cpp
  city/blocks.cpp
  city/city.cpp
  city/landing.cpp
  city/output.cpp
  city/param.cpp
  city/paver.cpp
  city/pruning.cpp
  city/report.cpp
  city/road_builder.cpp
  city/road_graph.cpp
  city/site.cpp
  city/standards.cpp
  city/street_graph.cpp
  city/waterside.cpp)
add_library(Cardo::sdk ALIAS cardo_sdk)
set_target_properties(cardo_sdk PROPERTIES OUTPUT_NAME cardo)
target_include_directories(cardo_sdk PUBLIC include PRIVATE .)
target_compile_features(cardo_sdk PUBLIC cxx_std_20)
# Fused multiply-adds round differently, and would give another city on another processor.
target_compile_options(cardo_sdk PUBLIC -ffp-contract=off PRIVATE -fno-semantic-interposition -fno-math-errno)
target_link_options(cardo_sdk PRIVATE LINKER:-Bsymbolic-functions)
target_link_libraries(cardo_sdk PRIVATE Boost::headers fmt::fmt TBB::tbb)

add_library(cardo_host STATIC
  host/catalogue.cpp
  host/config.cpp
  host/digest.cpp
  host/fields.cpp
  host/install.cpp
  host/instance.cpp
  host/output_folder.cpp
  host/overrides.cpp
  host/pipeline.cpp
  host/reference.cpp
  host/run_record.cpp
  host/runner.cpp
  host/save.cpp
  host/schema.cpp
  host/survey.cpp
  host/tree.cpp
  host/values.cpp
  host/words.cpp
  host/yaml.cpp
  host/yaml_builder.cpp)
target_include_directories(cardo_host PUBLIC .)
target_compile_definitions(cardo_host PUBLIC CARDO_VERSION="${PROJECT_VERSION}" PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(cardo_host
  PUBLIC Cardo::sdk fmt::fmt
  PRIVATE Boost::headers nlohmann_json::nlohmann_json PkgConfig::xxHash ${YAML_CPP_LIBRARIES} ${CMAKE_DL_LIBS})

add_executable(cardo
  cli/check.cpp
  cli/command.cpp
  cli/interrupt.cpp
  cli/main.cpp
  cli/plugins.cpp
  cli/run.cpp
  cli/schema.cpp
  cli/summary.cpp
  cli/terminal.cpp)
target_link_libraries(cardo PRIVATE cardo_host Boost::program_options spdlog::spdlog TBB::tbb)
