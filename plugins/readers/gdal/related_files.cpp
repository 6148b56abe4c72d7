#include <gdal_priv.h>

#include <set>

#include "readers/gdal/contents.hpp"

namespace cardo::gis {

std::vector<std::filesystem::path> related_files(const std::filesystem::path& file) {
  std::set<std::string> seen{absolute(file).lexically_normal()};
  std::vector<std::string> queue(seen.begin(), seen.end());
  std::vector<std::filesystem::path> found;
  // A VRT lists its sources, but not what they in turn have beside them.
  while (!queue.empty()) {
    const std::string name = std::move(queue.back());
    queue.pop_back();
    const std::array<const char*, 2> options{"@WRITE_GFS=NO", nullptr};
    const GDALDatasetUniquePtr dataset(
        GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VECTOR, nullptr, options.data()));
    const CPLStringList listed(dataset ? dataset->GetFileList() : nullptr);
    for (int i = 0; i < listed.size(); ++i) {
      std::string part = listed[i];
      for (const std::string prefix : {"/vsizip/", "/vsigzip/", "/vsitar/"}) {
        if (part.starts_with(prefix)) part.erase(0, prefix.size());
      }
      // For a member of an archive, the archive.
      std::filesystem::path path = std::filesystem::absolute(part).lexically_normal();
      std::error_code absent;
      while (!exists(path, absent) && path.has_relative_path()) path = path.parent_path();
      if (!is_regular_file(path, absent) || !seen.insert(path).second) continue;
      found.push_back(path);
      if (std::string_view(dataset->GetDriverName()).ends_with("VRT")) queue.push_back(path);
    }
  }
  return found;
}

}  // namespace cardo::gis
