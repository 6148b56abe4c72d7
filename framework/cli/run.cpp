#include <fmt/core.h>
#include <tbb/global_control.h>

#include <iostream>

#include "cli/command.hpp"
#include "cli/interrupt.hpp"
#include "cli/summary.hpp"
#include "cli/terminal.hpp"

namespace cardo::cli {
namespace {

void add_options(po::options_description_easy_init add) {
  add_config_options(add);
  add("out", po::value<std::string>()->value_name("DIR"), "write here, not to out/NAME");
  add("threads", po::value<int>()->value_name("N"), "use at most this many threads; the city is the same");
  add("force", "replace output even if it was edited");
  add("quiet,q", "print only warnings and errors");
  add("verbose,v", "log every plugin as it finishes");
}

Terminal::Detail detail(const po::variables_map& options) {
  if (options.contains("quiet")) return Terminal::Detail::quiet;
  return options.contains("verbose") ? Terminal::Detail::verbose : Terminal::Detail::usual;
}

Status run(const std::string& file_or_preset, const po::variables_map& options) {
  const tbb::global_control thread_limit(tbb::global_control::max_allowed_parallelism, thread_count(options));
  const Config config = load_config(file_or_preset, options);
  const std::filesystem::path path = options.contains("out")
                                         ? std::filesystem::path(options["out"].as<std::string>())
                                         : default_folder(config.name);
  OutputFolder folder(path, options.contains("force"));

  catch_interrupts();
  Terminal terminal(detail(options));
  Result result = run_pipeline(config, terminal);
  const Saved saved = save_run(config, result, folder, terminal);

  if (!options.contains("quiet")) std::cout << summary(config, result, saved, path) << std::flush;
  for (const auto& [name, findings] : result.report.checks) {
    if (!findings.passed())
      terminal.on_warning(fmt::format("validators ({}) failed: {}", name, findings.detail()));
  }
  return result.report.passed() ? Status::done : Status::invalid_city;
}

}  // namespace

const Command run_command{"run", "CONFIG", "Grow, check and draw the city of a config file or a preset",
                          add_options, run};

}  // namespace cardo::cli
