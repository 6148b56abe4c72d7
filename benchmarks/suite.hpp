// Benchmarks are named GROUP/SUBJECT/SIZE. Each reports its items per second, from which main.cpp makes its
// ratios.
#pragma once

#include <benchmark/benchmark.h>

namespace cardo::bench {

void register_intersections();
void register_growth();

/// At 10 thousand, 100 thousand and 1 million, up to `largest`.
template <class Function>
auto* add(const std::string& name, std::int64_t largest, Function&& function) {
  return benchmark::RegisterBenchmark(name.c_str(), function)
      ->RangeMultiplier(10)
      ->Range(10'000, largest)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace cardo::bench
