#include "host/runner.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include "host/run_record.hpp"
#include "host/stopwatch.hpp"

namespace cardo {
namespace {

void check_readable(const std::filesystem::path& path) {
  if (access(path.c_str(), R_OK) != 0)
    throw InputError(fmt::format("{}: {}", path.string(), std::generic_category().message(errno)));
  if (is_directory(path)) return;
  if (!is_regular_file(path)) throw InputError(path.string() + " is not a file");
  if (file_size(path) == 0) throw InputError(path.string() + " is empty");
}

}  // namespace

const Instance& Runner::instantiate(const Use& use) {
  return *instances_.emplace_back(std::make_unique<Instance>(use, *config_, *this));
}

void Runner::timed(Kind stage, const std::string& title, const std::function<void()>& work) {
  title_ = title;
  observer_->on_start(title);
  progress(0);
  const Stopwatch watch;
  try {
    work();
  } catch (...) {
    rethrow_from(title);
  }
  const double seconds = watch.seconds();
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

const Reader& Runner::reader_of(DataFile& file) {
  // A run folder goes by the name of its record.
  if (std::error_code ignored; std::filesystem::exists(file.path / record_name, ignored))
    file.path /= record_name;
  check_readable(file.path);
  const std::string file_name = file.path.filename();

  const Catalogue catalogue(config_->plugin_path);
  const auto is_namesake = [&](const std::string& name) {
    return boost::icontains("." + file_name + ".", "." + name + ".");
  };
  std::vector<std::string> names = catalogue.names(Kind::readers);
  std::ranges::stable_partition(names, is_namesake);

  std::vector<std::string> known;
  std::vector<const Reader*> readers;
  const Reader* best = nullptr;
  std::size_t longest = 0;
  for (const std::string& name : names) {
    const auto& reader = instantiate({catalogue.load(Kind::readers, name)}).as<Reader>();
    readers.push_back(&reader);
    for (const std::string& extension : reader.extensions()) {
      known.push_back(extension);
      if ((best != nullptr && extension.size() <= longest) || !boost::iends_with(file_name, extension))
        continue;
      longest = extension.size();
      best = &reader;
    }
    if (best == &reader && longest > 0 && is_namesake(name)) break;
  }
  if (longest == 0 && !is_directory(file.path)) {
    for (const Reader* reader : readers) {
      if (reader->recognises(file.path)) return *reader;
    }
  }
  if (best == nullptr) {
    std::string hint = why_left_out(Kind::readers);
    if (hint.empty())
      hint = known.empty() ? "none is installed" : fmt::format("they take {}", fmt::join(known, ", "));
    throw InputError(fmt::format("{}: no reader plugin takes this kind of file; {}", file.path.string(), hint));
  }
  return *best;
}

template <class Content>
Placed<Content> Runner::read(DataFile file, Placed<Content> (Reader::*method)(const DataFile&) const) {
  const Reader& reader = reader_of(file);
  Placed<Content> placed = (reader.*method)(file);
  if (!placed.credit.empty() && std::ranges::count(log_->credits, placed.credit) == 0)
    log_->credits.push_back(placed.credit);
  return placed;
}

std::vector<std::filesystem::path> Runner::related_files(DataFile file) {
  const Reader& reader = reader_of(file);
  return reader.related_files(file);
}

Placed<Network> Runner::read_network(const DataFile& file) { return read(file, &Reader::read_network); }

Placed<std::vector<Polygon>> Runner::read_areas(const DataFile& file) {
  return read(file, &Reader::read_areas);
}

}  // namespace cardo
