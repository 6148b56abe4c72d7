#include "host/runner.hpp"

#include <cardo/readers.hpp>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include <chrono>

namespace cardo {

const Instance& Runner::instantiate(const Use& use) {
  return *instances_.emplace_back(std::make_unique<Instance>(use, *config_, *this));
}

void Runner::timed(Kind stage, const std::string& title, const std::function<void()>& work) {
  title_ = title;
  observer_->on_start(title);
  progress(0);
  const auto start = std::chrono::steady_clock::now();
  try {
    work();
  } catch (...) {
    rethrow_from(title);
  }
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  log_->seconds.at(index_of(stage)) += seconds;
  observer_->on_finish(title, seconds);
  title_.clear();
}

void Runner::progress(double share) {
  const std::scoped_lock lock(mutex_);
  if (observer_->cancelled()) throw Cancelled();
  observer_->on_progress(share > 0 ? std::min(share, 1.0) : 0);
}

void Runner::note(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  observer_->on_note(fmt::format("{}: {}", title_, message));
}

void Runner::warn(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  log_->warnings.push_back(title_.empty() ? std::string(message) : fmt::format("{}: {}", title_, message));
  observer_->on_warning(log_->warnings.back());
}

template <class Read>
auto Runner::read(const std::filesystem::path& file, Read&& read_with) {
  const Catalogue catalogue(config_->plugin_path);
  std::vector<std::string> known;
  const Reader* best = nullptr;
  std::string title;
  std::size_t longest = 0;
  for (const std::string& name : catalogue.names(Kind::readers)) {
    const Use use{catalogue.load(Kind::readers, name)};
    const auto& reader = instantiate(use).as<Reader>();
    for (const std::string& extension : reader.extensions()) {
      known.push_back(extension);
      if (extension.size() <= longest || !boost::iends_with(file.string(), extension)) continue;
      longest = extension.size();
      best = &reader;
      title = use.plugin.title();
    }
  }
  if (best == nullptr) {
    throw InputError(
        fmt::format("{}: no reader plugin takes this kind of file; {}", file.string(),
                    known.empty() ? "none is installed" : fmt::format("they take {}", fmt::join(known, ", "))));
  }
  try {
    return read_with(*best);
  } catch (...) {
    rethrow_from(title);
  }
}

Network Runner::read_network(const std::filesystem::path& file) {
  return read(file, [&](const Reader& reader) { return reader.read_network(file); });
}

std::vector<Polygon> Runner::read_areas(const std::filesystem::path& file) {
  return read(file, [&](const Reader& reader) { return reader.read_areas(file); });
}

}  // namespace cardo
