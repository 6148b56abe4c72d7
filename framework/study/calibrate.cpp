#include "study/calibrate.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>

#include "host/instance.hpp"
#include "host/output_folder.hpp"
#include "host/stopwatch.hpp"
#include "host/words.hpp"
#include "host/yaml.hpp"
#include "study/calibration_base.hpp"
#include "study/files.hpp"
#include "study/indicators.hpp"
#include "study/pace.hpp"
#include "study/search.hpp"
#include "study/sweep.hpp"

namespace cardo::study {
namespace {

constexpr std::size_t fresh_seeds = 8;
/// For a search without a given budget. With the reading and the fresh seeds, it stays under two minutes.
constexpr double default_seconds = 90;
/// The search's seeds begin here, well past those that it is judged on and that users try first.
constexpr std::uint64_t first_search_seed = 1'000'000;

Tree list_of(std::initializer_list<const char*> names) {
  Tree list{.type = Tree::Type::list};
  for (const char* name : names) list.items.push_back(Tree::plain(name));
  return list;
}

/// Without the stages after the roads, but for these measures and validators.
Tree roads_only(Tree config, Tree measures, Tree validators = list_of({})) {
  for (const Kind kind : {Kind::zoning, Kind::lots, Kind::buildings}) config.set(key_of(kind), list_of({}));
  config.set(key_of(Kind::measures), std::move(measures));
  config.set(key_of(Kind::validators), std::move(validators));
  return config;
}

Config checked(Tree tree, const std::vector<Override>& overrides = {}) {
  Problems problems;
  return check_config(std::move(tree), {}, overrides, problems);
}

bool reads_a_file(const Use& use) {
  return std::ranges::count(declared_params(use.plugin), ParamType::path, &ParamSpec::type) > 0;
}

/// The base with `rule` as its last road rule. Its own rules stay only if that is among them, and never one
/// that brings streets from a file.
Config with_rule(const Tree& base, std::string rule) {
  Config config = checked(base);
  std::vector<Use>& rules = config.uses.at(index_of(Kind::roads));
  std::erase_if(rules, reads_a_file);
  if (base.find(key_of(Kind::roads)) == nullptr) rules.clear();
  if (rule.empty()) rule = rules.empty() ? "subdivision" : rules.back().plugin.entry->name;
  while (!rules.empty() && rules.back().plugin.entry->name != rule) rules.pop_back();
  if (!rules.empty()) return config;
  if (reads_a_file({Catalogue(config.plugin_path).load(Kind::roads, rule)}))
    throw InputError(
        fmt::format("roads ({}) reads a file, so it needs no fitting; choose a growth rule", rule));
  Tree tree = config.resolved();
  tree.set(key_of(Kind::roads), Tree::plain(rule));
  return checked(std::move(tree));
}

class Calibrator {
 public:
  Calibrator(const CalibrationOrder& order, const Crew& crew, Reference reference, Base base)
      : order_(order),
        crew_(crew),
        reference_(std::move(reference)),
        base_(std::move(base)),
        config_(with_rule(base_.config, order.rule)),
        space_(declared_params(rule().plugin), rule().params),
        fit_{rule().plugin.entry->name, base_.words} {
    if (space_.axes().empty()) throw InputError(rule().plugin.title() + " has no parameter to fit");
    check_size(config_);
    config_.name = reference_.name + "_" + fit_.rule;
    config_.seed = 1;
  }

  Calibration run() && {
    const std::filesystem::path path = order_.out.empty() ? default_folder(config_.name) : order_.out;
    const StudyFolder folder(path, {best_name, report_name}, order_.force);
    const Point best = find_best();
    for (std::size_t i = 0; i < best.size(); ++i) {
      const SearchSpace::Axis& axis = space_.axes()[i];
      const std::string start = rule().params.find(axis.spec.name)->text;
      fit_.parameters.push_back({axis.spec.name, start,
                                 best[i] == space_.start()[i] ? start : axis.text_at(best[i]),
                                 axis.range_in_words(), axis.spec.help});
    }
    Calibration result = judge(config_at(best));
    result.folder = path;
    result.findings.commands = {"cardo run " + for_shell(folder.path() / best_name) + " --seed "};
    folder.publish(
        {{best_name, [&](std::ostream& out) { out << result.study.variants.front().config; }},
         {report_name, [&](std::ostream& out) { write_report(out, result.study, result.findings); }}});
    return result;
  }

 private:
  const Use& rule() const { return config_[Kind::roads].back(); }

  Tree config_at(const Point& point) const {
    Config config = config_;
    space_.apply(point, config.uses.at(index_of(Kind::roads)).back().params);
    return config.resolved();
  }

  /// The six indicators and, more weakly, the size, since a small enough town can match anything by luck.
  std::vector<double> residuals_of(const Row& row) const {
    const auto grown = indicators_of(row.measures);
    const auto real = indicators_of(reference_.row.measures);
    if (!grown || !real) return {};
    std::vector<double> residuals(grown->size());
    std::ranges::transform(*grown, *real, residuals.begin(), std::minus());
    if (base_.streets > 0)
      residuals.push_back(0.6 * std::log(row.measures["edges"].value_or(1) / base_.streets));
    return residuals;
  }

  std::vector<Sample> evaluate(const std::vector<Point>& points, std::uint64_t first_seed, std::size_t seeds) {
    std::vector<Row> rows(points.size() * seeds);
    crew_.for_each({}, rows.size(), [&](std::size_t i) {
      rows[i] = crew_.grow(roads_only(config_at(points[i / seeds]), list_of({"streets"})),
                           first_seed + (i % seeds), Keep::numbers);
    });
    std::vector<Sample> samples;
    std::vector<std::vector<double>> runs;
    for (const Row& row : rows) {
      runs.push_back(residuals_of(row));
      fit_.history.push_back(distance_between(row.measures, reference_.row.measures));
      if (runs.back().empty()) last_failure_ = row.has_city() ? "it grew no streets" : row.reason;
      if (runs.size() == seeds) samples.push_back(pooled(points[samples.size()], std::exchange(runs, {})));
    }
    if (std::ranges::none_of(fit_.history, [](double distance) { return std::isfinite(distance); }))
      throw std::runtime_error(
          fmt::format("none of the first {} runs could be measured: {}", rows.size(), last_failure_));
    return samples;
  }

  /// About the same work for any size of city. A trial run sets the pace, and gives the size of a base's own
  /// city.
  int default_budget(Pace& pace) const {
    const Stopwatch watch;
    const Row trial =
        crew_.grow(roads_only(config_.resolved(), list_of({"streets"})), first_search_seed, Keep::numbers);
    pace.record(crew_.workers, watch.seconds());
    const double streets = base_.streets > 0 ? base_.streets : trial.measures["edges"].value_or(1);
    return static_cast<int>(std::clamp(2e6 / streets, 100.0, 1800.0));
  }

  Point find_best() {
    Pace pace(order_.budget > 0 ? infinity : default_seconds * (crew_.workers == 1 ? 2 : 1));
    const int budget = order_.budget > 0 ? order_.budget : default_budget(pace);
    const std::string title = fmt::format("fitting {}", fit_.rule);
    const Random draws = Random(order_.seed).fork("calibration");
    const std::uint64_t first_seed = first_search_seed + (draws.fork("seeds").bits() >> 32U);
    const Stopwatch watch;
    crew_.observer->on_start(title);
    const Evaluate on_common_seeds = [&](const std::vector<Point>& points, int first, int seeds) {
      const Stopwatch batch;
      std::vector<Sample> samples = evaluate(points, first_seed + first, seeds);
      pace.record(static_cast<double>(points.size()) * seeds, batch.seconds());
      const int done = static_cast<int>(fit_.history.size());
      crew_.observer->on_progress(static_cast<double>(done) / (done + Pace(pace).afford(budget - done)));
      return samples;
    };
    Point best = search(space_, budget, on_common_seeds, [&](int runs) { return pace.afford(runs); }, draws);
    crew_.observer->on_finish(title, watch.seconds());
    if (pace.has_cut())
      crew_.observer->on_warning(
          "the clock set the size of some rounds; give --budget for a result that repeats");
    if (!last_failure_.empty())
      crew_.observer->on_warning("some runs of the search failed, the last because " + last_failure_);
    return best;
  }

  /// Grows the best on fresh seeds, with the measures that were not fitted. A real network has blocks only once
  /// it is imported.
  Calibration judge(const Tree& best) {
    Calibration result{{.name = config_.name, .variants = {{{}, to_yaml(best), {}}}}, {}, {}};
    const Tree config =
        roads_only(best, list_of({"streets", "blocks", "centrality"}), list_of({"euler", "crossings"}));
    std::vector<Row> rows(fresh_seeds + 1);
    crew_.for_each("fresh seeds", rows.size(), [&](std::size_t seed) {
      if (seed > 0) rows[seed] = crew_.grow(config, seed, seed == 1 ? Keep::sketch : Keep::numbers);
      if (seed > 0 || !reference_.row.sketch) return;
      rows[0] =
          crew_.grow(roads_only(import_of(order_.file), list_of({"blocks", "centrality"})), 1, Keep::numbers);
    });
    std::ranges::copy(rows[0].measures.figures, std::back_inserter(reference_.row.measures.figures));
    result.findings = {.references = {reference_}, .fit = fit_};
    for (std::size_t seed = 1; seed < rows.size(); ++seed) {
      result.study.seeds.push_back(seed);
      result.findings.add(0, seed, rows[seed], true);
    }
    if (result.findings.summaries.front().cities == 0)
      throw std::runtime_error("the best parameters failed on every fresh seed: " + rows.back().reason);
    return result;
  }

  const CalibrationOrder& order_;
  const Crew& crew_;
  Reference reference_;
  Base base_;
  Config config_;
  SearchSpace space_;
  Fit fit_;
  std::string last_failure_;
};

}  // namespace

Calibration calibrate(const CalibrationOrder& order, const Crew& crew) {
  std::optional<Base> base;
  if (!order.base.empty()) {
    Problems problems;
    base = {read_yaml(order.base, problems), "the ground of " + valid_utf8(order.base.filename().string())};
    problems.throw_if_any();
  }
  // A mistake in the base or the rule's name is found before a large file is read.
  const Config first = with_rule(base ? base->config : Tree{}, order.rule);
  std::vector<Reference> references =
      load_references({order.file}, roads_only(first.resolved(), list_of({})), crew);
  if (references.size() > 1) {
    throw InputError(fmt::format("{} holds the measures of {} networks; save one of them in a file of its own",
                                 printable(order.file.path.string()), references.size()));
  }
  if (!base) base = default_base(order.file, references.front(), crew);
  return Calibrator(order, crew, std::move(references.front()), std::move(*base)).run();
}

}  // namespace cardo::study
