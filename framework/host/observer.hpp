// How a caller follows a run, and stops it.
#pragma once

#include <string>

namespace cardo {

/// The defaults ignore everything. Calls come one at a time, but not always from the same thread.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// `title` names a plugin, as in "roads (lsystem)".
  virtual void on_start(const std::string& /*title*/) {}
  virtual void on_progress(double /*share*/) {}
  virtual void on_finish(const std::string& /*title*/, double /*seconds*/) {}
  virtual void on_note(const std::string& /*message*/) {}
  virtual void on_warning(const std::string& /*message*/) {}
  /// Asked often. Once it is true, the run throws Cancelled.
  virtual bool cancelled() const { return false; }
};

}  // namespace cardo
