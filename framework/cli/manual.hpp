#pragma once

#include <string>

namespace cardo::cli {

/// cardo(1) in roff, from the same declarations as `--help`.
std::string manual_page();

}  // namespace cardo::cli
