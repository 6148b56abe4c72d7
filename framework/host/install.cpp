#include "host/install.hpp"

#include <cardo/error.hpp>

#include <boost/dll/runtime_symbol_info.hpp>
#include <fmt/core.h>

#include <algorithm>

#include "host/words.hpp"

namespace cardo {
namespace {

namespace fs = std::filesystem;

fs::path prefix() { return boost::dll::program_location().parent_path().parent_path(); }
fs::path presets() { return prefix() / "share" / "cardo" / "configs"; }

}  // namespace

fs::path program_file() { return prefix() / "bin" / "cardo"; }
fs::path builtin_plugins() { return prefix() / "lib" / "cardo" / "plugins"; }

std::vector<std::string> stems_in(const fs::path& folder, const std::string& extension) {
  std::vector<std::string> stems;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (entry.path().extension() == extension) stems.push_back(entry.path().stem());
  }
  std::ranges::sort(stems);
  return stems;
}

std::vector<std::string> preset_names() { return stems_in(presets(), ".yaml"); }

fs::path preset_file(const std::string& name) {
  const std::vector<std::string> names = preset_names();
  if (std::ranges::count(names, name) == 0)
    throw InputError(fmt::format("unknown preset {}; {}", in_quotes(name), suggestion(name, names)));
  return presets() / (name + ".yaml");
}

fs::path find_config(const std::string& file_or_preset) {
  std::error_code error;
  const fs::file_status status = fs::status(file_or_preset, error);
  if (fs::exists(status) && !fs::is_directory(status)) return file_or_preset;
  const std::vector<std::string> names = preset_names();
  if (std::ranges::count(names, file_or_preset) > 0) return preset_file(file_or_preset);
  const std::string label = printable(file_or_preset);
  if (fs::is_directory(status)) throw InputError(label + ": this is a folder; name a config file or a preset");
  if (status.type() != fs::file_type::not_found) throw InputError(label + ": " + error.message());
  throw InputError(fmt::format("{}: no such file or preset; {}", label, suggestion(file_or_preset, names)));
}

}  // namespace cardo
