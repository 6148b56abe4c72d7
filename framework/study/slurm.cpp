#include "study/slurm.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdio>

#include "host/words.hpp"
#include "study/files.hpp"

namespace cardo::study {
namespace {

std::string as_command(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + for_shell(word);
  return line;
}

/// Gives the job's id.
std::string sbatch(const std::vector<std::string>& options) {
  constexpr int not_found = 127;  // the shell's status
  FILE* pipe = popen(("sbatch " + as_command(options) + " 2>&1 </dev/null").c_str(), "r");
  if (pipe == nullptr) throw std::system_error(errno, std::generic_category(), "cannot start sbatch");
  std::string said;
  for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe))
    said += static_cast<char>(letter);
  const int status = pclose(pipe);
  if (WIFEXITED(status) && WEXITSTATUS(status) == not_found) {
    throw std::runtime_error(
        "sbatch was not found; use --slurm on a cluster's login node, or run the shards with --shard I/N");
  }
  std::vector<std::string> lines;
  std::string shown;
  for (const std::string& line : boost::split(lines, said, [](char letter) { return letter == '\n'; })) {
    std::string id = line.substr(0, line.find(';'));  // a cluster's name may follow
    if (status == 0 && !id.empty() && id.find_first_not_of("0123456789") == std::string::npos) return id;
    if (!line.empty()) shown += "\n  " + printable(line);
  }
  throw std::runtime_error(fmt::format("sbatch {}:{}", status == 0 ? "gave no job id" : "failed",
                                       shown.empty() ? " it said nothing" : shown));
}

}  // namespace

Jobs submit(const Submission& submission) {
  std::filesystem::create_directories(submission.logs);
  const std::string logs = boost::replace_all_copy(submission.logs.string(), "%", "%%");
  const std::string sweep = "exec " + as_command(submission.command) +
                            (submission.has_threads ? "" : " --threads \"${SLURM_CPUS_PER_TASK:-1}\"");
  // Of two equal options the later counts, so the user's can change the first two and not the rest.
  const auto job = [&](const std::string& name, const std::string& log, const std::string& order,
                       const std::string& script) {
    std::vector<std::string> options{"--job-name=cardo-" + name, fmt::format("--output={}/{}.log", logs, log)};
    options.insert(options.end(), submission.sbatch_options.begin(), submission.sbatch_options.end());
    options.insert(options.end(), {"--parsable", order, "--wrap=" + script});
    return sbatch(options);
  };
  const std::string array =
      job("shard", "shard-%A-%a", fmt::format("--array=1-{}", submission.shards),
          fmt::format("{} --shard \"$SLURM_ARRAY_TASK_ID/{}\"", sweep, submission.shards));
  try {
    // After any ending, since a shard with a failed row fails, and the merge grows whatever is missing.
    return {array, job("merge", "merge-%j", "--dependency=afterany:" + array, sweep)};
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}\nThe shards are job {}. Once they end, the same sweep without --slurm merges them.",
                    error.what(), array));
  }
}

}  // namespace cardo::study
