#include "cli/command.hpp"

#include "host/install.hpp"

namespace cardo::cli {

void add_config_options(po::options_description_easy_init& add) {
  add("set", po::value<std::vector<std::string>>()->value_name("KEY=VALUE"),
      "change a key, as in roads.regularity=0.3; may be repeated");
  add("seed", po::value<std::string>()->value_name("N"), "use this seed");
}

Config load_config(const std::string& file_or_preset, const po::variables_map& options) {
  std::vector<Override> overrides;
  if (options.contains("set")) {
    for (const std::string& assignment : options["set"].as<std::vector<std::string>>())
      overrides.push_back({assignment});
  }
  if (options.contains("seed")) overrides.push_back({"seed=" + options["seed"].as<std::string>(), "--seed"});
  return cardo::load_config(find_config(file_or_preset), overrides);
}

}  // namespace cardo::cli
