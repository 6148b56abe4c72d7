// A file's text as UTF-8, by iconv.
#pragma once

#include <cardo/data_file.hpp>

namespace cardo::streets {

/// From the file's `encoding`, which by default is UTF-8. Throws an InputError if the text is not in it.
std::string decoded(std::string_view text, const DataFile& file);
/// The other way.
std::string encoded(std::string_view text, const DataFile& file);

}  // namespace cardo::streets
