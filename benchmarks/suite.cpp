#include "suite.hpp"

namespace cardo::bench {

void Suite::add(const std::string& name, const Sizes& sizes, const Benchmark& benchmark) const {
  auto* added = benchmark::RegisterBenchmark(name.c_str(), [benchmark](benchmark::State& state) {
    try {
      const std::function<Turn()> take_turn = benchmark(state.range(0));
      for ([[maybe_unused]] auto iteration : state) {
        Turn turn = take_turn();
        state.SetIterationTime(turn.seconds);
        turn.numbers.insert({{"seconds", turn.seconds}, {"items", turn.items}});
        for (const auto& [key, value] : turn.numbers) {
          double& least = state.counters.try_emplace(key, value).first->second;
          least = std::min(least, value);
        }
      }
    } catch (const std::exception& error) {
      state.counters.clear();
      state.SkipWithError(error.what());
    }
  });
  added->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(smallest_only ? 1 : 2);
  for (const std::int64_t size : sizes) {
    if (!smallest_only || size == sizes.front()) added->Arg(size);
  }
}

}  // namespace cardo::bench
