#include "host/output_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "host/digest.hpp"
#include "host/words.hpp"

namespace cardo {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_prefix = ".cardo-staging-";

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

bool is_listed(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}
bool is_present(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }
bool is_writable(const fs::path& folder) { return access(folder.c_str(), W_OK | X_OK) == 0; }

/// Some file systems only report a full disk here.
void flush_to_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  if (error != 0 && error != EINVAL)
    throw std::system_error(error, std::generic_category(), "cannot write " + path.filename().string());
}

/// Files become hard links, so they stay the very same files, even to a program that has them open.
void link_tree(const fs::path& from, const fs::path& to) {
  if (!fs::is_directory(fs::symlink_status(from))) {
    fs::create_hard_link(from, to);
    return;
  }
  fs::create_directory(to);
  for (const std::string& name : names_in(from)) link_tree(from / name, to / name);
  fs::permissions(to, fs::status(from).permissions());
}

bool may_exchange(const fs::path& folder) {
  struct stat inner{};
  struct stat outer{};
  const bool is_mount = stat(folder.c_str(), &inner) == 0 && stat(folder.parent_path().c_str(), &outer) == 0 &&
                        inner.st_dev != outer.st_dev;
  const bool holds_cwd = std::ranges::mismatch(folder, fs::current_path()).in1 == folder.end();
  return !is_mount && !holds_cwd && is_writable(folder.parent_path());
}

InputError cannot_write(const fs::path& folder, const fs::filesystem_error& error) {
  return InputError(
      fmt::format("{}: cannot write there: {}", printable(folder.string()), error.code().message()));
}

void discard(const fs::path& folder) {
  std::error_code left_for_the_next_run;
  fs::remove_all(folder, left_for_the_next_run);
}

}  // namespace

fs::path default_folder(const std::string& name) {
  constexpr std::size_t longest = 200;  // bytes; file systems allow 255
  std::string safe;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool escaped =
        byte < ' ' || byte == 0x7f || letter == '/' || letter == '%' || (letter == '.' && safe.empty());
    safe += escaped ? fmt::format("%{:02X}", byte) : std::string(1, letter);
  }
  if (safe.size() > longest)
    safe = valid_utf8(safe.substr(0, longest)) + "-" + hash_of_text(name).substr(0, 12);
  return fs::path("out") / (safe.empty() ? "%" : safe);
}

fs::path writable_folder(const fs::path& folder) {
  if (folder.empty()) throw InputError("--out is empty; expected a folder");
  try {
    fs::path path = fs::weakly_canonical(fs::absolute(folder));
    if (!path.has_filename()) path = path.parent_path();
    fs::path existing = path;
    while (!is_present(existing)) existing = existing.parent_path();
    if (!fs::is_directory(existing))
      throw InputError(
          fmt::format("{}: {} is not a folder", printable(folder.string()), printable(existing.string())));
    if (!is_writable(existing)) throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
    return path;
  } catch (const fs::filesystem_error& error) {
    throw cannot_write(folder, error);
  }
}

OutputFolder::OutputFolder(const fs::path& folder, bool force)
    : label_(printable(folder.string())), folder_(writable_folder(folder)), force_(force) {
  try {
    const FolderLock turn(folder_.parent_path(), true);
    untouched_output();
  } catch (const fs::filesystem_error& error) {
    throw cannot_write(folder, error);
  }
}

OutputFolder::~OutputFolder() {
  if (!staging_.empty()) discard(staging_);
  for (const fs::path& parent : created_) rmdir(parent.c_str());  // only if it is empty
}

std::vector<std::string> OutputFolder::untouched_output() const {
  std::vector<std::string> untouched;
  if (!fs::exists(folder_)) return untouched;
  const Manifest manifest = read_manifest(folder_);
  std::vector<std::string> edited;
  for (const std::string& name : names_in(folder_)) {
    const auto entry = manifest.find(name);
    if (entry == manifest.end()) continue;
    const bool same = fs::is_regular_file(fs::symlink_status(folder_ / name)) &&
                      hash_of_file(folder_ / name) == entry->second;
    (same ? untouched : edited).push_back(name);
  }
  if (!edited.empty() && !force_) {
    throw InputError(fmt::format(
        "{}: edited since it was written: {}; write elsewhere with --out, or replace it with --force", label_,
        fmt::join(edited, ", ")));
  }
  return untouched;
}

const fs::path& OutputFolder::begin() {
  const fs::path home = !fs::exists(folder_) || may_exchange(folder_) ? folder_.parent_path() : folder_;
  for (fs::path parent = home; !fs::exists(parent); parent = parent.parent_path()) created_.push_back(parent);
  fs::create_directories(home);
  const FolderLock turn(folder_.parent_path(), true);
  for (const std::string& name : names_in(home)) {
    if (name.starts_with(staging_prefix) && FolderLock(home / name, false).held()) discard(home / name);
  }
  for (int attempt = 0; staging_.empty(); ++attempt) {
    const fs::path candidate = home / fmt::format("{}{}-{}", staging_prefix, getpid(), attempt);
    if (fs::create_directory(candidate)) staging_ = candidate;
  }
  staging_lock_.emplace(staging_, true);
  return staging_;
}

Manifest OutputFolder::written() const {
  Manifest manifest;
  for (const std::string& name : names_in(staging_)) manifest[name] = hash_of_file(staging_ / name);
  return manifest;
}

void OutputFolder::commit() {
  const std::vector<std::string> fresh = names_in(staging_);
  for (const std::string& name : fresh) flush_to_disk(staging_ / name);
  const FolderLock turn(folder_.parent_path(), true);
  if (!fs::exists(folder_)) {
    fs::rename(staging_, folder_);
    return;
  }
  std::vector<std::string> replaced = untouched_output();
  std::vector<std::string> in_the_way;
  for (const std::string& name : fresh) {
    if (!is_present(folder_ / name) || is_listed(replaced, name)) continue;
    if (fs::is_directory(fs::symlink_status(folder_ / name))) {
      throw InputError(fmt::format("{}: the folder {} is in the way of a file of that name", label_, name));
    }
    in_the_way.push_back(name);
    replaced.push_back(name);
  }
  if (!in_the_way.empty() && !force_) {
    throw InputError(
        fmt::format("{}: no recorded run wrote {}; write elsewhere with --out, or replace it with --force",
                    label_, fmt::join(in_the_way, ", ")));
  }
  if (staging_.parent_path() == folder_ || !exchange(replaced)) move_in(fresh, replaced);
  discard(staging_);
}

bool OutputFolder::exchange(const std::vector<std::string>& replaced) {
  try {
    for (const std::string& name : names_in(folder_)) {
      if (!is_listed(replaced, name)) link_tree(folder_ / name, staging_ / name);
    }
    fs::permissions(staging_, fs::status(folder_).permissions());
  } catch (const fs::filesystem_error&) {
    return false;
  }
  if (renameat2(AT_FDCWD, staging_.c_str(), AT_FDCWD, folder_.c_str(), RENAME_EXCHANGE) != 0) return false;
  // The staging path now holds the old folder. Its entries replace their links, which brings back the user's
  // own subfolders and whatever was saved in the meantime.
  const fs::path old = std::exchange(staging_, {});
  for (const std::string& name : names_in(old)) {
    if (is_listed(replaced, name)) continue;
    const unsigned how = is_present(folder_ / name) ? RENAME_EXCHANGE : RENAME_NOREPLACE;
    renameat2(AT_FDCWD, (old / name).c_str(), AT_FDCWD, (folder_ / name).c_str(), how);
  }
  staging_ = old;
  return true;
}

void OutputFolder::move_in(const std::vector<std::string>& fresh,
                           const std::vector<std::string>& replaced) const {
  for (const std::string& name : fresh) {
    if (name != record_name) fs::rename(staging_ / name, folder_ / name);
  }
  for (const std::string& name : replaced) {
    if (!is_listed(fresh, name)) fs::remove(folder_ / name);
  }
  if (is_listed(fresh, record_name)) fs::rename(staging_ / record_name, folder_ / record_name);
}

}  // namespace cardo
