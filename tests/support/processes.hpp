// Watches the workers that the fixture plugin `reckless` runs in.
#pragma once

#include <chrono>
#include <fstream>
#include <string>
#include <thread>

namespace cardo::test {

/// From the plugin's warning.
inline int process_in(const std::string& text) {
  const std::string mark = "in process ";
  return std::stoi(text.substr(text.find(mark) + mark.size()));
}

/// A process that has ended but has not been waited for has no command line.
inline bool is_running(int pid) { return std::ifstream("/proc/" + std::to_string(pid) + "/cmdline").get() > 0; }

/// Waits for that, for up to a minute.
inline bool ends(int pid) {
  for (int i = 0; i < 6000 && is_running(pid); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return !is_running(pid);
}

}  // namespace cardo::test
