#pragma once

#include <string>
#include <vector>

namespace cardo::cli {

/// For a shell: the words that may follow `typed`, one to a line. File names are left to the shell.
std::string completions(const std::vector<std::string>& typed);

}  // namespace cardo::cli
