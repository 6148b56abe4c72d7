#include "support/files.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "host/build.hpp"
#include "host/install.hpp"
#include "study/files.hpp"
#include "support/cities.hpp"

namespace cardo::test {
using study::for_shell;

fs::path program() { return program_file(); }
fs::path fixture_plugins() { return prefix() / "lib" / "cardo" / "fixtures"; }

std::string in_yaml(const fs::path& file) {
  return "'" + boost::replace_all_copy(file.string(), "'", "''") + "'";
}

std::string read_file(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream content;
  content << stream.rdbuf();
  return content.str();
}

void write_file(const fs::path& file, const std::string& content) {
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
}

std::map<std::string, std::string> snapshot(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    files[entry.path().lexically_relative(folder)] = entry.is_regular_file() ? read_file(entry.path()) : "";
  }
  return files;
}

std::map<std::string, std::string> rendered(const std::string& yaml, const std::vector<std::string>& sets) {
  const Scratch here;
  const Config config = config_of(yaml, sets);
  Observer nobody;
  Result result = run_pipeline(config, nobody);
  Output output(here.path());
  render(config, result, output, nobody);
  return snapshot(here.path());
}

fs::path real_data(const fs::path& name) { return fs::absolute(std::getenv("CARDO_TEST_DATA")) / name; }

std::string capped() { return build::sanitized ? "ulimit -t 200" : "ulimit -t 20 && ulimit -v 2000000"; }

Exit Scratch::shell(const std::string& script) const {
  const Scratch streams;
  const std::string command =
      fmt::format("exec >{} 2>{}; cd {} || exit; PATH={}:$PATH\n{}", for_shell(streams / "out"),
                  for_shell(streams / "err"), for_shell(path()), for_shell(program().parent_path()), script);
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(streams / "out"),
          read_file(streams / "err")};
}

Exit Scratch::cardo(const std::vector<std::string>& arguments, const std::string& before) const {
  std::string command = fmt::format("export CARDO_PLUGIN_PATH={} && {} && exec {}",
                                    for_shell(fixture_plugins()), before, for_shell(program()));
  for (const std::string& argument : arguments) command += " " + for_shell(argument);
  return shell(command);
}

}  // namespace cardo::test
