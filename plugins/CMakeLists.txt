# Each KIND/NAME.cpp is a plugin, together with the sources in KIND/NAME/ if that folder exists.
# Plugins see the SDK and the helpers in this folder, and never the host or each other.
include_directories(.)
add_compile_options(-fno-math-errno)

# A library of the sources in `folder`, for several plugins to share.
function(cardo_add_helpers target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC Cardo::sdk fmt::fmt ${ARGN})
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden)
endfunction()

cardo_add_helpers(cardo_elevation elevation Boost::headers Eigen3::Eigen)
cardo_add_helpers(cardo_geos geos PkgConfig::GEOS)
cardo_add_helpers(cardo_streets common/streets Boost::headers)
cardo_add_helpers(cardo_map renderers/map PkgConfig::PangoCairo)

if(CARDO_WITH_GIS)
  cardo_add_helpers(cardo_formats common/formats Boost::headers ZLIB::ZLIB)
  cardo_add_helpers(cardo_geo geo cardo_formats cardo_streets PkgConfig::PROJ)
  cardo_add_helpers(cardo_gis gis cardo_geo PkgConfig::GDAL)
endif()

if(CARDO_WITH_WEB)
  cardo_add_web(cardo_tiles_web
    tiles_component_script=renderers/tiles/web/script.ts
    tiles_markup=renderers/tiles/web/page/index.html
    tiles_page_script=renderers/tiles/web/page/main.ts
    tiles_style=renderers/tiles/web/page/style.css)
  # The tile map's file and page, which `cardo serve` links too.
  cardo_add_helpers(cardo_tile_format renderers/tiles/format cardo_tiles_web nlohmann_json::nlohmann_json)
  target_include_directories(cardo_tile_format INTERFACE .)
  cardo_add_web(cardo_viewer_web
    viewer_page=renderers/viewer/web/index.html
    viewer_script=renderers/viewer/web/main.ts
    viewer_style=renderers/viewer/web/style/index.css)
endif()

# What a plugin links besides the libraries that all of them may use.
foreach(plugin density_raster readers_gdal renderers_geojson renderers_gpkg terrain_areas terrain_heightmap)
  set(${plugin}_links cardo_gis)
endforeach()
set(lots_parcels_links cardo_geos)
list(APPEND readers_gdal_links nlohmann_json::nlohmann_json)
set(readers_graphml_links cardo_geo pugixml::pugixml)
set(readers_osm_links cardo_geo BZip2::BZip2 EXPAT::EXPAT nlohmann_json::nlohmann_json Threads::Threads)
set(readers_run_links cardo_geo nlohmann_json::nlohmann_json ${CSV_LIBRARY})
set(readers_sumo_links cardo_geo pugixml::pugixml)
set(renderers_gltf_links cardo_elevation cardo_geo cardo_geos nlohmann_json::nlohmann_json)
set(renderers_graphml_links cardo_geo pugixml::pugixml)
set(renderers_png_links cardo_map)
set(renderers_sumo_links cardo_geo pugixml::pugixml)
set(renderers_svg_links cardo_map)
set(renderers_tiles_links cardo_tile_format)
set(renderers_viewer_links cardo_elevation cardo_viewer_web nlohmann_json::nlohmann_json)
set(roads_import_links cardo_streets)

# Builds a plugin or, if an option has switched off what it links, leaves a note that tells users so.
function(cardo_add_builtin kind name)
  set(links ${${kind}_${name}_links})
  set(place lib/cardo/plugins/${kind})
  set(file ${PROJECT_BINARY_DIR}/${place}/${name})
  if(NOT CARDO_WITH_GIS AND (cardo_geo IN_LIST links OR cardo_gis IN_LIST links))
    set(option CARDO_WITH_GIS)
  elseif(NOT CARDO_WITH_WEB AND (cardo_tile_format IN_LIST links OR cardo_viewer_web IN_LIST links))
    set(option CARDO_WITH_WEB)
  endif()
  if(option)
    file(REMOVE ${file}.so)
    file(WRITE ${file}.absent "this Cardo was built with ${option}=OFF; build it again with -D${option}=ON")
    install(FILES ${file}.absent DESTINATION ${place})
    return()
  endif()
  file(REMOVE ${file}.absent)
  file(GLOB parts CONFIGURE_DEPENDS ${kind}/${name}/*.cpp)
  cardo_add_plugin(${kind} ${name} SOURCES ${kind}/${name}.cpp ${parts} LINK Boost::headers Eigen3::Eigen fmt::fmt ${links})
  add_dependencies(cardo_plugins ${kind}_${name})
  install(TARGETS ${kind}_${name} DESTINATION ${place})
endfunction()

set(CMAKE_INSTALL_RPATH $ORIGIN/../../..)
add_custom_target(cardo_plugins)
foreach(kind terrain density roads zoning lots buildings measures validators renderers readers)
  file(GLOB main_sources CONFIGURE_DEPENDS ${kind}/*.cpp)
  foreach(main IN LISTS main_sources)
    cmake_path(GET main STEM name)
    cardo_add_builtin(${kind} ${name})
  endforeach()
endforeach()
