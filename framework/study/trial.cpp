#include "study/trial.hpp"

#include <fmt/core.h>

#include <atomic>
#include <thread>

#include "host/digest.hpp"
#include "host/real_city.hpp"
#include "host/stopwatch.hpp"

namespace cardo::study {
namespace {

/// Workers' logs would interleave, so only the wish to stop gets through.
class Deaf final : public Observer {
 public:
  explicit Deaf(const Observer& caller) : caller_(&caller) {}
  bool cancelled() const override { return caller_->cancelled(); }

 private:
  const Observer* caller_;
};

Row ask(const Crew& crew, Tree config, std::vector<std::string> request) {
  config.set(key_of(Kind::renderers), {.type = Tree::Type::list});
  Deaf observer(*crew.observer);
  const JobResult outcome = run_in_worker({.config = std::move(config),
                                           .request = std::move(request),
                                           .allowance = {.seconds = crew.time_limit, .threads = 1}},
                                          observer);
  return row_from(outcome.answer).value_or(Row{.status = outcome.status, .reason = outcome.message});
}

}  // namespace

Row Crew::grow(Tree config, std::uint64_t seed, Keep keep) const {
  config.set("seed", Tree::plain(std::to_string(seed)));
  return ask(*this, std::move(config), {{static_cast<char>(keep)}});
}

Row Crew::measure(Tree config, const DataFile& file) const {
  return ask(*this, std::move(config), {{static_cast<char>(Keep::sketch)}, file.path, file.layer, file.crs});
}

void Crew::for_each(const std::string& title, std::size_t count,
                    const std::function<void(std::size_t)>& work) const {
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  std::size_t done = 0;
  std::exception_ptr failure;
  const auto shift = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        if (observer->cancelled()) throw Cancelled();
        work(i);
        const std::scoped_lock lock(mutex);
        if (!title.empty()) observer->on_progress(static_cast<double>(++done) / static_cast<double>(count));
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  const Stopwatch watch;
  if (!title.empty()) observer->on_start(title);
  {
    std::vector<std::jthread> threads(std::min<std::size_t>(workers, count));
    for (std::jthread& thread : threads) thread = std::jthread(shift);
  }
  if (failure) std::rethrow_exception(failure);
  if (!title.empty()) observer->on_finish(title, watch.seconds());
}

std::string answer(const Config& config, const std::vector<std::string>& request, Observer& observer) {
  Result result = request.size() > 1
                      ? measure_file({request[1], request.at(2), request.at(3)}, config, observer)
                      : run_pipeline(config, observer);
  Row row{.digest = digest(result.city),
          .measures = std::move(result.report.measures),
          .segments = result.city.roads.edges.size(),
          .seconds = result.log.seconds,
          .warnings = std::move(result.log.warnings)};
  for (const auto& [name, findings] : result.report.checks) {
    row.checks[name] = findings.passed();
    if (findings.passed()) continue;
    row.status = JobResult::Status::invalid_city;
    row.reason += fmt::format("{}{}: {}", row.reason.empty() ? "" : "; ", name, findings.detail());
  }
  const auto keep = static_cast<Keep>(request.front().front());
  if (keep == Keep::sketch) row.sketch = sketch_of(result.city);
  if (keep == Keep::density) row.density = density_in_digits(result.city);
  return to_text(row);
}

}  // namespace cardo::study
