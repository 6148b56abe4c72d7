// results.csv: a row for each run. docs/studies.md lists its columns.
#pragma once

#include "study/study.hpp"
#include "study/summary.hpp"

namespace cardo::study {

class ResultsTable {
 public:
  /// Writes the header. All four must outlive it.
  ResultsTable(std::ostream& out, const Study& study, const MeasureNames& measures,
               const std::vector<Reference>& references);

  void add(const Variant& variant, std::uint64_t seed, const Row& row, const std::string& command) const;

 private:
  std::ostream& out_;
  const Study& study_;
  const MeasureNames& measures_;
  const std::vector<Reference>& references_;
};

}  // namespace cardo::study
