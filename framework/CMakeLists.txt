# The SDK: all that a plugin links.
file(GLOB sdk_sources CONFIGURE_DEPENDS geometry/*.cpp city/*.cpp)
if(CARDO_SANITIZE STREQUAL thread)
  list(TRANSFORM sdk_sources REPLACE "/parallel.cpp$" /plain_threads/parallel.cpp)
endif()
add_library(cardo_sdk SHARED ${sdk_sources})
add_library(Cardo::sdk ALIAS cardo_sdk)
set_target_properties(cardo_sdk PROPERTIES OUTPUT_NAME cardo)
target_include_directories(cardo_sdk PUBLIC include PRIVATE .)
target_compile_features(cardo_sdk PUBLIC cxx_std_20)
# Fused multiply-adds round differently, and would give another city on another processor.
target_compile_options(cardo_sdk PUBLIC -ffp-contract=off PRIVATE -fno-semantic-interposition -fno-math-errno)
target_link_options(cardo_sdk PRIVATE LINKER:-Bsymbolic-functions)
target_link_libraries(cardo_sdk PRIVATE Boost::headers fmt::fmt TBB::tbb)

# The commit that run.json records is kept beside the program. A new one then compiles nothing, and leaves the
# fingerprints of studies as they are.
find_package(Git QUIET)
set(commit_file ${PROJECT_BINARY_DIR}/share/cardo/commit)
add_custom_target(cardo_commit
  COMMAND ${CMAKE_COMMAND} -DGIT=${GIT_EXECUTABLE} -DSOURCE=${PROJECT_SOURCE_DIR} -DFILE=${commit_file}
          -P ${PROJECT_SOURCE_DIR}/cmake/Commit.cmake
  BYPRODUCTS ${commit_file}
  VERBATIM)
install(FILES ${commit_file} DESTINATION share/cardo)

file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
add_library(cardo_host STATIC ${host_sources})
target_include_directories(cardo_host PUBLIC .)
target_compile_definitions(cardo_host
  PUBLIC CARDO_VERSION="${PROJECT_VERSION}" CARDO_WITH_WEB=$<BOOL:${CARDO_WITH_WEB}> CARDO_SANITIZED=$<BOOL:${CARDO_SANITIZE}>
  PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(cardo_host
  PUBLIC Cardo::sdk fmt::fmt
  PRIVATE Boost::headers nlohmann_json::nlohmann_json PkgConfig::xxHash TBB::tbb ${YAML_CPP_LIBRARIES} ${CMAKE_DL_LIBS})

if(CARDO_WITH_WEB)
  file(GLOB server_sources CONFIGURE_DEPENDS server/*.cpp)
  add_library(cardo_server STATIC ${server_sources})
  target_link_libraries(cardo_server PUBLIC cardo_host PRIVATE cardo_tile_format nlohmann_json::nlohmann_json PkgConfig::httplib)
  cardo_add_web(cardo_report_web
    report_markup=study/web/index.html report_script=study/web/main.ts report_style=study/web/style.css)
else()
  set(absent study/web/absent.html)
  cardo_add_web(cardo_report_web report_markup=${absent} report_script=${absent} report_style=${absent})
endif()

file(GLOB study_sources CONFIGURE_DEPENDS study/*.cpp)
add_library(cardo_study STATIC ${study_sources})
target_link_libraries(cardo_study
  PUBLIC cardo_host
  PRIVATE cardo_report_web Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json PkgConfig::NLopt Threads::Threads)

# Headers take most of the time to compile and lint these, so several sources are read as one. Their private names must differ.
set_target_properties(cardo_host cardo_study PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(cardo ${cli_sources})
target_link_libraries(cardo PRIVATE
  $<TARGET_NAME_IF_EXISTS:cardo_server> cardo_study Boost::program_options spdlog::spdlog TBB::tbb)
add_dependencies(cardo cardo_commit)
add_custom_command(TARGET cardo POST_BUILD COMMAND cardo --manual > cardo.1 BYPRODUCTS cardo.1)

install(TARGETS cardo cardo_sdk RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cardo.1 DESTINATION share/man/man1)

# Never built here: it tells the linters how to compile these.
file(GLOB unbuilt_sources CONFIGURE_DEPENDS geometry/plain_threads/*.cpp templates/*/*.cpp ../tests/released/*/plugin/*.cpp)
add_library(cardo_unbuilt OBJECT EXCLUDE_FROM_ALL ${unbuilt_sources})
target_link_libraries(cardo_unbuilt PRIVATE Cardo::sdk)
