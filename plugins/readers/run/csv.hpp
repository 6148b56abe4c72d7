// The rows of a CSV file with a header, read with libcsv.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace cardo::run {

/// Its methods throw an InputError that names the file, the row and the column.
struct Row {
  std::filesystem::path file;
  std::vector<std::string> header{};
  std::vector<std::string> cells{};
  std::size_t index = 0;  ///< As a spreadsheet counts: the header is row 1.

  const std::string& text(const std::string& column) const;
  double number(const std::string& column, double least, double most) const;
  [[noreturn]] void refuse(const std::string& why) const;
};

void read_csv(const std::filesystem::path& file, const std::function<void(const Row&)>& visit);

}  // namespace cardo::run
