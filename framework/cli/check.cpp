#include <iostream>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "host/build.hpp"
#include "host/install.hpp"
#include "host/pipeline.hpp"
#include "host/words.hpp"
#include "host/yaml.hpp"
#include "server/tile_routes.hpp"
#include "study/references.hpp"
#include "study/study.hpp"

namespace cardo::cli {
namespace {

void add_options(po::options_description_easy_init add) {
  add_config_options(add);
  add("print", "print the config with every default worked out");
}

Status check_study(const std::filesystem::path& file, const po::variables_map& options) {
  if (options.contains("set") || options.contains("seed"))
    throw InputError("--set and --seed are for configs, and " + printable(file.string()) + " is a study");
  const study::Study study = study::load_study(file);
  Terminal terminal;
  load_references(study.references, study.variants.front().tree(),
                  study::Crew{thread_count(options), 0, &terminal});
  if (options.contains("print")) {
    for (const study::Variant& variant : study.variants) std::cout << "---\n" << variant.config;
  } else {
    std::cout << printable(file.string()) << ": ok, " << study.runs()
              << (study.runs() == 1 ? " run\n" : " runs\n");
  }
  return Status::done;
}

Status check(const std::string& file_or_preset, const po::variables_map& options) {
  const std::filesystem::path file = find_config(file_or_preset);
  if constexpr (build::with_web) {
    if (server::is_tile_map(file)) {
      server::check_tile_map(file);
      std::cout << printable(file_or_preset) << ": ok\n";
      return Status::done;
    }
  }
  if (study::is_study(file)) return check_study(file, options);
  const Config config = load_config(file_or_preset, options);
  check_size(config);
  std::cout << (options.contains("print") ? to_yaml(config.resolved()) : printable(file_or_preset) + ": ok\n");
  return Status::done;
}

}  // namespace

const Command check_command{"check", "FILE",
                            "Report the mistakes in a config, a study or a tile map, and run nothing",
                            add_options, check};

}  // namespace cardo::cli
