#include "support/studies.hpp"

#include <csv.h>

namespace cardo::test {

std::vector<Record> read_table(const fs::path& file) {
  using Lines = std::vector<std::vector<std::string>>;
  const auto on_cell = [](void* text, std::size_t size, void* lines) {
    static_cast<Lines*>(lines)->back().emplace_back(static_cast<const char*>(text), size);
  };
  const auto on_line = [](int /*ending*/, void* lines) { static_cast<Lines*>(lines)->emplace_back(); };
  const std::string text = read_file(file);
  Lines lines(1);
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT);
  const bool whole = csv_parse(&parser, text.data(), text.size(), on_cell, on_line, &lines) == text.size();
  csv_free(&parser);
  if (!whole) throw std::runtime_error(file.string() + " is not CSV");
  std::vector<Record> records;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    Record& record = records.emplace_back();
    for (std::size_t i = 0; i < lines[line].size(); ++i) record[lines.front().at(i)] = lines[line][i];
    if (record.size() != lines.front().size()) throw std::runtime_error("a row does not match the header");
  }
  return records;
}

std::vector<std::string> column_of(const fs::path& file, const std::string& name) {
  std::vector<std::string> cells;
  for (const Record& record : read_table(file)) cells.push_back(record.at(name));
  return cells;
}

std::string last_line(const Exit& exit) {
  if (exit.out.empty()) return exit.err;
  const std::string text = exit.out.substr(0, exit.out.size() - 1);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace cardo::test
