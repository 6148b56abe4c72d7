# cardo_add_plugin(KIND NAME [SOURCES file...] [LINK library...])
#
# Builds the target KIND_NAME as ${CARDO_PLUGIN_DIR}/KIND/NAME.so, by default from KIND/NAME.cpp.
function(cardo_add_plugin kind name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LINK")
  if(NOT arg_SOURCES)
    set(arg_SOURCES ${kind}/${name}.cpp)
  endif()
  set(target ${kind}_${name})
  add_library(${target} MODULE ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE Cardo::sdk ${arg_LINK})
  set_target_properties(${target} PROPERTIES
    PREFIX ""
    OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${CARDO_PLUGIN_DIR}/${kind}
    CXX_VISIBILITY_PRESET hidden)
endfunction()

# cardo_test_plugin(KIND NAME)
#
# Adds a test that runs the kind's contract suite on the plugin. One that reads a file is given samples/NAME.*.
function(cardo_test_plugin kind name)
  add_test(NAME ${kind}_${name}_contract
    COMMAND "${CARDO_PREFIX}/bin/cardo_contract" ${kind} ${name}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${kind}_${name}_contract PROPERTIES ENVIRONMENT "CARDO_PLUGIN_PATH=${CARDO_PLUGIN_DIR}")
endfunction()
