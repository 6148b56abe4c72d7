// Looks for faults on all threads, and reports them in a fixed order.
#pragma once

#include <cardo/context.hpp>
#include <cardo/parallel.hpp>
#include <cardo/report.hpp>

namespace cardo {

/// Calls `examine(index, findings)` for each index below `count`, and adds the faults to `all`.
template <class Examine>
void find_faults(Context& context, std::size_t count, Findings& all, Examine&& examine) {
  constexpr std::size_t batch = 1024;
  std::vector<Findings> parts((count + batch - 1) / batch);
  const auto examine_batch = [&](std::size_t part) {
    context.progress(static_cast<double>(part) / static_cast<double>(parts.size()));
    for (std::size_t i = part * batch; i < std::min(count, (part + 1) * batch); ++i) examine(i, parts[part]);
  };
  parallel_for(parts.size(), examine_batch, 1);
  for (Findings& part : parts) {
    for (Fault& fault : part.faults) all.fail(fault.place, std::move(fault.message));
    all.fault_count += part.fault_count - part.faults.size();
  }
}

}  // namespace cardo
