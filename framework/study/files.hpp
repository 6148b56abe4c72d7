// Whole files, and words for a shell.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>

namespace cardo::study {

/// Writes beside `file` under a hidden name, which it returns. A rename then puts it in place whole, and the
/// next attempt reuses the name if a kill came between. Throws if the disk is full.
std::filesystem::path write_draft(const std::filesystem::path& file,
                                  const std::function<void(std::ostream&)>& fill);
/// Safe from several threads.
void replace_file(const std::filesystem::path& file, std::string_view text);

/// In quotes, if it needs them.
std::string for_shell(const std::string& word);

}  // namespace cardo::study
