#include "cli/command.hpp"

#include <fmt/core.h>
#include <tbb/info.h>

#include "host/install.hpp"

namespace cardo::cli {

std::string Command::usage() const {
  return fmt::format("{} {}{}[options]{}", name, operand, *operand == '\0' ? "" : " ",
                     passed_on != nullptr ? fmt::format(" [-- {}...]", passed_on) : "");
}

po::options_description Command::options() const {
  po::options_description all("Options", 100);
  add_options(all.add_options());
  all.add_options()("help,h", "show this help");
  return all;
}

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

void add_file_options(po::options_description_easy_init& add) {
  add("layer", po::value<std::string>()->value_name("NAME")->default_value("", ""),
      "the layer to read, if a file has several");
  add("crs", po::value<std::string>()->value_name("CRS")->default_value("", ""),
      "the coordinate system, such as EPSG:25832, if a file names none or a wrong one");
}

DataFile data_file(const std::string& path, const po::variables_map& options) {
  return {path, options["layer"].as<std::string>(), options["crs"].as<std::string>()};
}

int thread_count(const po::variables_map& options) {
  constexpr int most_threads = 4096;
  if (!options.contains("threads")) return tbb::info::default_concurrency();
  const int threads = options["threads"].as<int>();
  if (threads < 1 || threads > most_threads)
    throw InputError(fmt::format("--threads is {}; expected 1 to {}", threads, most_threads));
  return threads;
}

double time_limit(const po::variables_map& options, double otherwise) {
  const double seconds = options.contains("time-limit") ? options["time-limit"].as<double>() : otherwise;
  if (!std::isfinite(seconds) || seconds < 0)
    throw InputError(fmt::format("--time-limit is {}; expected 0 or more seconds", seconds));
  return seconds;
}

}  // namespace cardo::cli
