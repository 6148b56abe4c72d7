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
