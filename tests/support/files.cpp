#include "support/files.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "study/files.hpp"
#include "support/cities.hpp"

namespace cardo::test {
using study::for_shell;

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

Exit Scratch::cardo(const std::vector<std::string>& arguments, const std::string& before) const {
  const Scratch streams;
  std::string command = "cd " + for_shell(path()) +
                        " && export CARDO_PLUGIN_PATH=" + for_shell(fixture_plugins()) + " && " + before +
                        " && exec " + for_shell(program());
  for (const std::string& argument : arguments) command += " " + for_shell(argument);
  const int status =
      std::system((command + " >" + for_shell(streams / "out") + " 2>" + for_shell(streams / "err")).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(streams / "out"),
          read_file(streams / "err")};
}

}  // namespace cardo::test
