#include "study/fingerprints.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <set>

#include "host/digest.hpp"
#include "host/install.hpp"
#include "host/instance.hpp"
#include "host/words.hpp"
#include "host/yaml.hpp"

namespace cardo::study {
namespace {

namespace fs = std::filesystem;

/// The files of a folder, or a file and those that GIS formats keep beside it.
std::set<fs::path> parts_of(const fs::path& path) {
  std::set<fs::path> parts{path, path.string() + ".aux.xml", path.string() + "-wal"};
  for (const std::string ending : {"shx", "dbf", "prj", "cpg", "tfw", "pgw", "jgw", "wld", "hdr"}) {
    for (const std::string& spelt : {ending, boost::to_upper_copy(ending)})
      parts.insert(fs::path(path).replace_extension(spelt));
  }
  if (is_directory(path)) parts.insert(fs::directory_iterator(path), {});
  std::erase_if(parts, [](const fs::path& part) { return !is_regular_file(part); });
  return parts;
}

}  // namespace

std::string Fingerprints::of_file(const fs::path& file) {
  const auto [known, is_new] = files_.try_emplace(file);
  if (is_new) {
    known->second.written = last_write_time(file);
    known->second.hash = hash_of_file(file);
  }
  return known->second.hash;
}

std::string Fingerprints::of_data(const fs::path& path, const Config& config) {
  std::string text;
  for (const fs::path& part : parts_of(path)) text += part.filename().string() + of_file(part);
  for (const fs::path& reader : Catalogue(config.plugin_path).files(Kind::readers)) text += of_file(reader);
  return hash_of_text(text);
}

void Fingerprints::replace_paths(Tree& values, const std::vector<ParamSpec>& specs, const Config& config) {
  for (const ParamSpec& spec : specs) {
    Tree* value = values.find(spec.name);
    if (value == nullptr) continue;
    if (spec.type == ParamType::path && !value->text.empty()) value->text = of_data(value->text, config);
    if (spec.type != ParamType::records) continue;
    for (Tree& record : value->items) replace_paths(record, spec.fields, config);
  }
}

std::string Fingerprints::of(const Config& config) {
  Config essence = config;
  essence.name.clear();
  essence.seed = 0;
  essence.plugin_path.clear();
  essence.uses.at(index_of(Kind::renderers)).clear();
  if (essence.boundary) essence.boundary->path = of_data(essence.boundary->path, config);
  std::string code = of_file(program_file()) + of_file(sdk_library());
  for (std::vector<Use>& stage : essence.uses) {
    for (Use& use : stage) {
      code += of_file(use.plugin.file);
      replace_paths(use.params, declared_params(use.plugin), config);
    }
  }
  return hash_of_text(code + to_yaml(essence.resolved()));
}

void Fingerprints::check_unchanged() const {
  for (const auto& [file, known] : files_) {
    if (std::error_code gone; last_write_time(file, gone) != known.written) {
      throw std::runtime_error(printable(file.string()) +
                               " has changed while the study ran; give the same command again");
    }
  }
}

}  // namespace cardo::study
