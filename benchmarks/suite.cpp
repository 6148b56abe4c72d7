#include "suite.hpp"

namespace cardo::bench {

void Suite::add(const std::string& name, const Sizes& sizes, const Benchmark& benchmark) const {
  auto* added = benchmark::RegisterBenchmark(name.c_str(), [benchmark](benchmark::State& state) {
    try {
      const std::function<Turn()> take_turn = benchmark(state.range(0));
      for ([[maybe_unused]] auto iteration : state) {
        const Turn turn = take_turn();
        state.SetIterationTime(turn.seconds);
        state.counters = {{"seconds", turn.seconds}, {"items", turn.items}};
        state.counters.insert(turn.numbers.begin(), turn.numbers.end());
      }
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  });
  added->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(1)->Repetitions(smallest_only ? 1 : 3);
  for (const std::int64_t size : sizes) {
    if (!smallest_only || size == sizes.front()) added->Arg(size);
  }
}

}  // namespace cardo::bench
