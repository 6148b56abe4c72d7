// A sweep as a Slurm job array of shards, and a job that merges them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cardo::study {

struct Submission {
  std::vector<std::string> command;  ///< The whole plain sweep, with absolute paths.
  std::filesystem::path logs;        ///< A folder for the jobs' output.
  std::size_t shards = 1;
  std::size_t throttle = 0;  ///< The most shards that run at once; 0 for any number.
  bool has_threads = false;  ///< If not, each job takes the processors that Slurm gives it.
  std::vector<std::string> sbatch_options{};
};

/// Takes out the options that would spoil a sweep's jobs. `--quiet` hides the id that the merge waits for, and
/// `--array` would make an array of the merge; its throttle is kept. Throws InputError if it has none.
void adopt_sbatch_options(const std::vector<std::string>& options, Submission& submission);

struct Jobs {
  std::string array;
  std::string merge;
  std::string cluster;  ///< Empty for the local one.
};

/// Throws if sbatch is missing or refuses, with its words.
Jobs submit(const Submission& submission);

}  // namespace cardo::study
