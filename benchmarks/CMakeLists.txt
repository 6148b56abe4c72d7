find_package(benchmark REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(cardo_bench ${bench_sources})
target_link_libraries(cardo_bench PRIVATE cardo_host benchmark::benchmark Boost::headers TBB::tbb)
target_compile_definitions(cardo_bench PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
add_dependencies(cardo_bench cardo_plugins)

# For their answers only: each runs once at its smallest size, and nothing is judged by time.
add_test(NAME Benchmarks.AgreeAtTheirSmallestSize COMMAND cardo_bench "--benchmark_filter=/10000(/|$)" --benchmark_min_time=0)
