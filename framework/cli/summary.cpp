#include "cli/summary.hpp"

#include <fmt/format.h>

#include "host/words.hpp"

namespace cardo::cli {
namespace {

std::string count(std::size_t number) { return with_commas(static_cast<double>(number)); }

std::string value_of(const Figure& figure) {
  if (!figure.value) return "null";
  const double value = *figure.value;
  const std::string digits =
      value == std::floor(value) || std::abs(value) >= 1000 ? with_commas(value) : fmt::format("{:.4g}", value);
  return figure.unit.empty() ? digits : digits + " " + figure.unit;
}

/// In two columns, read downwards.
std::string measures(const std::vector<Figure>& figures) {
  if (figures.empty()) return {};
  const auto cell = [&](std::size_t i) {
    return fmt::format("{:<22} {}", figures[i].name, value_of(figures[i]));
  };
  const std::size_t rows = (figures.size() + 1) / 2;
  std::string text = "\nMeasures\n";
  for (std::size_t row = 0; row < rows; ++row) {
    text += row + rows < figures.size() ? fmt::format("  {:<38} {}\n", cell(row), cell(row + rows))
                                        : fmt::format("  {}\n", cell(row));
  }
  return text;
}

std::string checks(const std::vector<Check>& checks) {
  std::string text = checks.empty() ? "" : "\nChecks\n";
  for (const auto& [name, findings] : checks) {
    text += fmt::format("  {}  {:<10} {}\n", findings.passed() ? "pass" : "FAIL", name,
                        printable(findings.detail()));
  }
  return text;
}

std::string times(const Config& config, const Log& log) {
  std::string text = "\nSeconds";
  std::size_t shown = 0;
  for (const Stage& stage : stages) {
    if (config[stage.kind].empty()) continue;
    text += fmt::format("{}  {} {:.3f}", shown++ % 5 == 0 ? "\n" : "", stage.key,
                        log.seconds.at(index_of(stage.kind)));
  }
  return shown > 0 ? text + "\n" : "";
}

}  // namespace

std::string summary(const Config& config, const Result& result, const Saved& saved,
                    const std::filesystem::path& folder) {
  const City& city = result.city;
  return fmt::format(
      "{}, seed {}: {} nodes, {} edges, {} lots, {} buildings\nDigest {}\n{}{}{}\nWrote {}\n  {}\n",
      printable(config.name), config.seed, count(city.roads.nodes.size()), count(city.roads.edges.size()),
      count(city.lots.size()), count(city.buildings.size()), saved.digest,
      measures(result.report.measures.figures), checks(result.report.checks), times(config, result.log),
      printable((folder / "").string()), fmt::join(saved.files, " "));
}

}  // namespace cardo::cli
