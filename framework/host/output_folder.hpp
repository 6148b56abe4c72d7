// A run's folder: replaced whole or not at all, and never at the cost of a user's file.
//
// New files are written to a hidden folder beside it. The user's own files are linked in, and one rename
// exchanges the two folders. Where a folder cannot be exchanged (it holds the working directory, is a mount
// point, or its file system lacks the call), the finished files are renamed into it one by one.
#pragma once

#include "host/folder_lock.hpp"
#include "host/run_record.hpp"

namespace cardo {

/// `out/NAME`, with whatever could not be part of one folder's name written as %XX.
std::filesystem::path default_folder(const std::string& name);

/// Its absolute path. It need not exist yet. Throws InputError if nothing can be written there.
std::filesystem::path writable_folder(const std::filesystem::path& folder);

class OutputFolder {
 public:
  /// Writes nothing. Throws InputError if the folder cannot be used, or holds edited output and `force` is off.
  OutputFolder(const std::filesystem::path& folder, bool force);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  /// Clears away whatever was not committed.
  ~OutputFolder();

  /// Makes the empty folder for the new files, and clears away those of runs that were killed.
  const std::filesystem::path& begin();
  /// The files written there so far.
  Manifest written() const;
  /// Throws InputError, with nothing changed, if that would overwrite a user's file and `force` is off.
  void commit();

 private:
  /// The names in the folder that are still as a run wrote them.
  std::vector<std::string> untouched_output() const;
  bool exchange(const std::vector<std::string>& replaced);
  void move_in(const std::vector<std::string>& fresh, const std::vector<std::string>& replaced) const;

  std::string label_;
  std::filesystem::path folder_;
  bool force_;
  std::filesystem::path staging_;
  std::optional<FolderLock> staging_lock_;
  std::vector<std::filesystem::path> created_;  // the parents that `begin` made, innermost first
};

}  // namespace cardo
