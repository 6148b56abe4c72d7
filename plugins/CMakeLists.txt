# Plugins see the SDK and the helpers in this folder, and never the host or each other.
include_directories(.)
add_compile_options(-fno-math-errno)

cardo_add_plugin(terrain flat)
cardo_add_plugin(terrain river)

cardo_add_plugin(density centres)
cardo_add_plugin(density uniform)

cardo_add_plugin(roads grid)
cardo_add_plugin(roads lsystem SOURCES roads/lsystem.cpp roads/lsystem/highways.cpp roads/lsystem/streets.cpp)

cardo_add_plugin(zoning density_bands)

cardo_add_plugin(lots frontage SOURCES lots/frontage.cpp lots/frontage/strip.cpp)

cardo_add_plugin(buildings storeys)

cardo_add_plugin(measures clark LINK Eigen3::Eigen)
cardo_add_plugin(measures land_use)
cardo_add_plugin(measures streets LINK Boost::headers)

cardo_add_plugin(validators coverage LINK fmt::fmt)
cardo_add_plugin(validators crossings LINK fmt::fmt)
cardo_add_plugin(validators euler LINK Boost::headers fmt::fmt)
cardo_add_plugin(validators lots LINK fmt::fmt)

add_library(cardo_map STATIC
  renderers/map/layers.cpp
  renderers/map/legend.cpp
  renderers/map/pen.cpp
  renderers/map/roads.cpp
  renderers/map/sheet.cpp)
target_link_libraries(cardo_map PUBLIC Cardo::sdk PkgConfig::PangoCairo PRIVATE fmt::fmt)
set_target_properties(cardo_map PROPERTIES CXX_VISIBILITY_PRESET hidden)

cardo_add_plugin(renderers png LINK cardo_map)
cardo_add_plugin(renderers svg LINK cardo_map)
cardo_add_plugin(renderers tables LINK fmt::fmt)

get_directory_property(all_plugins BUILDSYSTEM_TARGETS)
add_custom_target(cardo_plugins)
add_dependencies(cardo_plugins ${all_plugins})
