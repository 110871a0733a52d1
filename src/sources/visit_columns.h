#pragma once

#include <optional>

#include "base/csv_reader.h"
#include "base/times.h"
#include "cases/visit.h"

namespace saccade {

/// A manifest's columns `date`, `site`, `camera`, `accession` and `patient name`.
class VisitColumns {
 public:
  explicit VisitColumns(const CsvReader& table);
  [[nodiscard]] Visit read(const CsvRow& row) const;

 private:
  using Column = std::optional<std::size_t>;
  Column date_, site_, camera_, accession_, name_;
  std::optional<DateOrder> order_;  ///< If some of the table's dates can be read in only one.
};

}  // namespace saccade
