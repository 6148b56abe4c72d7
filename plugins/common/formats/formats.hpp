// Tells a file's format from its first bytes.
#pragma once

#include <cardo/data_file.hpp>

namespace cardo::formats {

inline constexpr std::size_t file_start_size = 8192;

/// The first bytes, with gzip undone. Empty if the file cannot be read.
std::string start_of(const std::filesystem::path& file, std::size_t size = file_start_size);

/// The name of the first element, or empty if it is not XML.
std::string xml_root(std::string_view start);

/// For a format that is known but not read, what follows the file's name in a message: the format's name and a
/// way to convert it. Empty for any other.
std::string other_format(const std::filesystem::path& file, std::string_view start);

/// Throws an InputError if the file has a `where`, which only GDAL can apply.
void refuse_filter(const DataFile& file, std::string_view format);

}  // namespace cardo::formats
