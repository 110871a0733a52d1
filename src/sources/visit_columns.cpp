#include "sources/visit_columns.h"
#include "base/text.h"

#include <fmt/chrono.h>
#include <set>

namespace saccade {

VisitColumns::VisitColumns(const CsvReader& table)
    : date_(table.id_column({"date", "visit date", "exam date", "study date"})),
      site_(table.id_column({"site"})),
      camera_(table.id_column({"camera"})),
      accession_(table.id_column({"accession", "accession number"})),
      name_(table.column("patient name")) {
  if (!date_) return;
  std::set<DateOrder> shown;
  table.for_each_row([&](const CsvRow& row) {
    const bool by_day = plain_date(row[date_], DateOrder::day_first).has_value();
    if (by_day != plain_date(row[date_], DateOrder::month_first).has_value())
      shown.insert(by_day ? DateOrder::day_first : DateOrder::month_first);
  });
  if (shown.size() == 1) order_ = *shown.begin();
}

/// A spreadsheet that lost the cell's format writes the days since 1899.
static std::string date_of_serial(const std::string& cell) {
  const double days = parse_number(cell).value_or(0) - kSpreadsheetDaysTo1970;
  return days < 0 || days > 40'000
             ? cell
             : fmt::format("{:%F}", fmt::gmtime(static_cast<std::time_t>(days * 86'400)));
}

Visit VisitColumns::read(const CsvRow& row) const {
  return {.date = plain_date(row[date_], order_).value_or(date_of_serial(row[date_])),
          .site = row[site_],
          .camera = row[camera_],
          .accession = row[accession_],
          .name = row[name_]};
}

}  // namespace saccade
