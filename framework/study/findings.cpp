#include "study/findings.hpp"

#include <fmt/core.h>

#include <numeric>

#include "host/words.hpp"

namespace cardo::study {
namespace {

constexpr std::size_t most_ranked = 12;

std::string figure(double value, int digits) {
  return std::isfinite(value) ? fmt::format("{:.{}f}", value, digits) : "-";
}

std::string line(const Study& study, std::size_t variant, const Summary& summary, const std::string& figures) {
  return fmt::format("{}{:>9}  {}\n", figures, figure(summary.microseconds_per_edge.value(), 1),
                     printable(study.title_of(study.variants[variant])));
}

std::string the_rest(std::size_t count) {
  return count > most_ranked ? fmt::format("  and {} more in the report\n\n", count - most_ranked) : "\n";
}

std::string overview(const Study& study, const StudyFindings& findings) {
  constexpr std::array<std::pair<const char*, int>, 5> shown{
      {{"edges", 0}, {"dead_end_share", 3}, {"four_way_share", 3}, {"circuity", 3}, {"orientation_order", 3}}};
  std::string text = "Means over the seeds\n";
  for (const auto& [name, digits] : shown) text += fmt::format("  {:>8}", name);
  text += "  µs/edge\n";
  for (std::size_t i = 0; i < std::min(findings.summaries.size(), most_ranked); ++i) {
    const Summary& summary = findings.summaries[i];
    std::string figures;
    for (const auto& [name, digits] : shown) {
      const std::size_t index =
          std::ranges::find(findings.measures, name, &Figure::name) - findings.measures.begin();
      const double mean = index < summary.measures.size() ? summary.measures[index].value() : undefined;
      figures += fmt::format("  {:>{}}", figure(mean, digits),
                             std::max<std::size_t>(8, std::string_view(name).size()));
    }
    text += line(study, i, summary, figures);
  }
  return text + the_rest(findings.summaries.size());
}

}  // namespace

void StudyFindings::add(std::size_t variant, std::uint64_t seed, const Row& row, bool pictured) {
  summaries.resize(variant + 1);
  Summary& summary = summaries.back();
  summary.distances.resize(references.size());
  if (row.status != JobResult::Status::done && mishap_count++ < most_mishaps)
    mishaps.push_back({variant, seed, row.status_word(), row.reason});
  if (!row.has_city()) return;
  add_row(summary, row, measures, references);
  if (pictured) add_series(summary, row);
  if (!pictured || summary.sketch || !row.sketch) return;
  summary.sketch = row.sketch;
  summary.sketch_seed = seed;
}

std::string ranking(const Study& study, const StudyFindings& findings) {
  if (findings.references.empty()) return overview(study, findings);
  std::string text;
  for (std::size_t i = 0; i < findings.references.size(); ++i) {
    const auto distance = [&](std::size_t variant) { return findings.summaries[variant].distances[i]; };
    std::vector<std::size_t> order(findings.summaries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t it) { return std::fmin(distance(it).value(), infinity); });
    text +=
        fmt::format("Nearest to {}\n      distance    95%  µs/edge\n", printable(findings.references[i].name));
    for (std::size_t rank = 0; rank < std::min(order.size(), most_ranked); ++rank) {
      const Mean mean = distance(order[rank]);
      const std::string margin = std::isfinite(mean.margin()) ? "±" + figure(mean.margin(), 2) : "";
      text += line(study, order[rank], findings.summaries[order[rank]],
                   fmt::format("{:>4}{:>10}{:>7}", rank + 1, figure(mean.value(), 2), margin));
    }
    text += the_rest(order.size());
  }
  return text;
}

}  // namespace cardo::study
