// What a run's result depends on, as a hash: the config, its files, its plugins and the program.
#pragma once

#include <map>

#include "host/config.hpp"

namespace cardo::study {

class Fingerprints {
 public:
  /// Leaves out the name, the seed and the renderers. Files count by their names and content, and not by their
  /// folders, so a study can move.
  std::string of(const Config& config);

  /// Throws if a file has changed since it was hashed, because a result could then be filed under the old hash.
  void check_unchanged() const;

 private:
  struct Known {
    std::string hash;
    std::filesystem::file_time_type written;
  };

  std::string of_file(const std::filesystem::path& file);
  std::string of_data(const std::filesystem::path& path, const Config& config);
  void replace_paths(Tree& values, const std::vector<ParamSpec>& specs, const Config& config);

  std::map<std::filesystem::path, Known> files_;
};

}  // namespace cardo::study
