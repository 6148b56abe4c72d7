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
  bool has_threads = false;  ///< If not, each job takes the processors that Slurm gives it.
  std::vector<std::string> sbatch_options{};
};

struct Jobs {
  std::string array;
  std::string merge;
};

/// Throws if sbatch is missing or refuses, with its words.
Jobs submit(const Submission& submission);

}  // namespace cardo::study
