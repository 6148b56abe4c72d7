// Writes a finished run to its folder.
#pragma once

#include "host/output_folder.hpp"

namespace cardo {

struct Saved {
  std::string digest;
  std::vector<std::string> files;
};

/// Runs the renderers, adds config.yaml and run.json, and commits. If it throws, the folder is as it was.
Saved save_run(const Config& config, Result& result, OutputFolder& folder, Observer& observer);

}  // namespace cardo
