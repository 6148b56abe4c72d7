#include <iostream>

#include "cli/command.hpp"
#include "host/pipeline.hpp"
#include "host/words.hpp"
#include "host/yaml.hpp"

namespace cardo::cli {
namespace {

void add_options(po::options_description_easy_init add) {
  add_config_options(add);
  add("print", "print the config with every default worked out");
}

Status check(const std::string& file_or_preset, const po::variables_map& options) {
  const Config config = load_config(file_or_preset, options);
  check_size(config);
  std::cout << (options.contains("print") ? to_yaml(config.resolved()) : printable(file_or_preset) + ": ok\n");
  return Status::done;
}

}  // namespace

const Command check_command{"check", "FILE", "Report every mistake in a config, and run nothing", add_options,
                            check};

}  // namespace cardo::cli
