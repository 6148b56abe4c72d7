// Programs run as their users run them, so that the time and the memory are all their own.
#pragma once

#include "suite.hpp"

namespace cardo::bench {

/// Gives its wall time, and the number `peak_bytes`. Throws what it printed, if it fails.
Turn run_program(const std::vector<std::string>& command);

/// `cardo run`, with no stages but those that `sets` name. The numbers are those of `run_program`, each stage's
/// seconds under its key, `proposals`, and each count as `edge_count`, `street_count` and so on. The files go
/// to `keep_in`, if that is given.
Turn run_cardo(const std::vector<std::string>& sets, int threads = 1,
               const std::filesystem::path& keep_in = {});

}  // namespace cardo::bench
