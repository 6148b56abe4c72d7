// A queue of work in whole ticks of time, for rules that grow many ends at once. For one thread.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace cardo {

/// Items are served by time, and within a tick in the order that they were added.
template <class Item>
class Agenda {
 public:
  /// A time that has passed counts as now. Memory grows with the latest time, so keep ticks coarse.
  void add(std::size_t time, Item item) {
    time = std::max(time, now_);
    if (ticks_.size() <= time) ticks_.resize(time + 1);
    ticks_[time].push_back(std::move(item));
  }
  void add_after(std::size_t delay, Item item) { add(now_ + delay, std::move(item)); }

  /// Calls `work(item)` until nothing is left. `work` may add more.
  template <class Work>
  void serve(Work&& work) {
    for (; now_ < ticks_.size(); ++now_) {
      while (!ticks_[now_].empty()) {
        for (const Item& item : std::exchange(ticks_[now_], {})) work(item);
      }
    }
  }

 private:
  std::vector<std::vector<Item>> ticks_;
  std::size_t now_ = 0;
};

}  // namespace cardo
