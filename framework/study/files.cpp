#include "study/files.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <fstream>
#include <mutex>

namespace cardo::study {

namespace fs = std::filesystem;

fs::path write_draft(const fs::path& file, const std::function<void(std::ostream&)>& fill) {
  fs::create_directories(file.parent_path());
  fs::path draft = file.parent_path() / ("." + file.filename().string() + ".new");
  std::ofstream out(draft, std::ios::binary);
  fill(out);
  out.close();
  if (out) return draft;
  const std::error_code cause(errno, std::generic_category());
  std::error_code ignored;
  fs::remove(draft, ignored);
  throw std::system_error(cause, "cannot write " + file.string());
}

void replace_file(const fs::path& file, std::string_view text) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::error_code error;
  fs::rename(write_draft(file, [&](std::ostream& out) { out << text; }), file, error);
  // Another process that was writing the same file may have taken the draft.
  if (error && !(error == std::errc::no_such_file_or_directory && fs::exists(file)))
    throw std::system_error(error, "cannot write " + file.string());
}

std::string for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::ranges::count(std::string_view("_-./=:,"), letter) > 0;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

}  // namespace cardo::study
