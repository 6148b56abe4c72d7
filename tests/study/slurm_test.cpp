#include <gmock/gmock.h>
#include <sys/wait.h>

#include "study/files.hpp"
#include "support/studies.hpp"

namespace cardo::test {
namespace {

using study::for_shell;
using testing::HasSubstr;

class Slurm : public testing::Test {
 public:
  Slurm() { write_file(here / "trial.study.yaml", two_rules); }

  Exit with_sbatch(const std::string& script, std::vector<std::string> options = {}) const {
    write_file(here / "bin/sbatch", "#!/bin/sh\n" + script);
    fs::permissions(here / "bin/sbatch", fs::perms::owner_all);
    options.insert(options.begin(), {"sweep", "trial.study.yaml", "--slurm"});
    return here.cardo(options, "export PATH=bin:$PATH");
  }

  Scratch here;
};

TEST_F(Slurm, GivesTheDigestsOfAPlainSweepOnARealCluster) {
  constexpr int cannot_start = 77;
  const std::string command = "cd " + for_shell(here.path()) + " && " +
                              for_shell(in_source("tests/study/with_slurm")) + " " + for_shell(program()) +
                              " sweep trial.study.yaml --out \"it's 100%j\" --slurm --shards 3 --throttle 1 -- "
                              "--job-name 'my job' --quiet --exclusive"
                              " >said 2>&1";
  const int status = WEXITSTATUS(std::system(command.c_str()));
  if (status == cannot_start) GTEST_SKIP() << read_file(here / "said");
  ASSERT_EQ(status, 0) << read_file(here / "said");
  EXPECT_THAT(read_file(here / "said"), HasSubstr("JobName=my job"));
  EXPECT_THAT(read_file(here / "said"), HasSubstr("ArrayTaskThrottle=1"));
  EXPECT_THAT(read_file(here / "it's 100%j/slurm/shard-1-3.log"), HasSubstr("2 grown, 0 reused, 0 failed"));
  EXPECT_THAT(read_file(here / "it's 100%j/slurm/merge-2.log"), HasSubstr("0 grown, 6 reused, 0 failed"));
  here.cardo({"sweep", "trial.study.yaml"});
  EXPECT_EQ(column_of(here / "it's 100%j/results.csv", "digest"),
            column_of(here / "out/trial/results.csv", "digest"));
}

TEST_F(Slurm, SaysWhenSbatchIsMissingOrFailsAndKeepsTheResults) {
  here.cardo({"sweep", "trial.study.yaml"});
  fs::create_directory(here / "out/trial/slurm");
  const auto before = snapshot(here / "out");
  const std::vector<std::pair<Exit, std::string>> cases{
      {here.cardo({"sweep", "trial.study.yaml", "--slurm"}, "export PATH=/nowhere"), "sbatch was not found"},
      {with_sbatch("echo 'invalid partition' >&2; exit 1"), "sbatch failed:\n  invalid partition"},
      {with_sbatch("echo welcome"), "sbatch gave no job id"},
      {with_sbatch("case $* in *--array*) echo 'a warning' >&2; echo '41;big';; *) exit 1;; esac"),
       "The shards are job 41"}};
  for (const auto& [exit, message] : cases) {
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.err, HasSubstr(message));
  }
  EXPECT_EQ(snapshot(here / "out"), before);
}

TEST_F(Slurm, ThrottlesTheShardsAloneAndMergesOnTheirCluster) {
  const std::string script =
      R"(case $* in *--array*) echo "$*" >shards;; *) echo "$*" >merge;; esac; echo '41;west')";
  for (const std::vector<std::string>& options :
       std::vector<std::vector<std::string>>{{"--throttle=2", "--", "-Q", "--clusters=east,west"},
                                             {"--", "--array=1-6%2", "--quiet", "-M", "east,west"},
                                             {"--", "-a", "%2"}}) {
    EXPECT_THAT(with_sbatch(script, options).out, HasSubstr("on west"));
    EXPECT_THAT(read_file(here / "shards"), HasSubstr(" --array=1-6%2 --parsable"));
    EXPECT_THAT(read_file(here / "merge"),
                testing::AllOf(HasSubstr("afterany:41 --clusters=west --parsable"),
                               testing::Not(testing::ContainsRegex("%2|-Q|--quiet"))));
    fs::remove(here / "merge");
  }
  EXPECT_EQ(with_sbatch(script, {"--", "--array=1-3"}).status, 2);
}

TEST_F(Slurm, GivesATaskAllTheCpusThatItWasAllocated) {
  // It expands the job's script as the job would under --exclusive.
  with_sbatch(
      R"(for last; do :; done; SLURM_CPUS_PER_TASK=1 SLURM_CPUS_ON_NODE=48 sh -c "echo ${last#--wrap=}" >>jobs; echo 1)");
  EXPECT_THAT(read_file(here / "jobs"), testing::ContainsRegex("--threads 48 --shard .*\n.*--threads 48\n"));
}

TEST_F(Slurm, RefusesOptionsThatContradictIt) {
  EXPECT_EQ(here.cardo({"sweep", "trial.study.yaml", "--slurm", "--shard", "1/2"}).status, 2);
  EXPECT_EQ(here.cardo({"sweep", "trial.study.yaml", "--", "--time=5"}).status, 2);
  EXPECT_EQ(here.cardo({"sweep", "trial.study.yaml", "--slurm", "--shards=0"}).status, 2);
  EXPECT_EQ(here.cardo({"sweep", "trial.study.yaml", "--slurm", "--throttle=0"}).status, 2);
  EXPECT_EQ(here.cardo({"sweep", "trial.study.yaml", "--throttle=2"}).status, 2);
}

}  // namespace
}  // namespace cardo::test
