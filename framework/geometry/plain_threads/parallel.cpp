// Takes the place of ../parallel.cpp under ThreadSanitizer, which cannot see how Debian's oneTBB synchronises.
#include <cardo/parallel.hpp>

#include <tbb/global_control.h>

#include <algorithm>
#include <future>
#include <vector>

namespace cardo {

void parallel_batches(std::size_t count, std::size_t batch,
                      const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t threads = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  // Neighbouring batches go to different threads, and nothing orders one thread's work after another's.
  std::vector<std::future<void>> shifts(std::min(threads, (count + batch - 1) / batch));
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    shifts[i] = std::async(std::launch::async, [&, i] {
      for (std::size_t first = i * batch; first < count; first += threads * batch)
        work(first, std::min(first + batch, count));
    });
  }
  for (std::future<void>& shift : shifts) shift.get();
}

}  // namespace cardo
