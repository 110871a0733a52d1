#include "sources/visit_columns.h"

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

Visit VisitColumns::read(const CsvRow& row) const {
  return {.date = plain_date(row[date_], order_).value_or(row[date_]),
          .site = row[site_],
          .camera = row[camera_],
          .accession = row[accession_],
          .name = row[name_]};
}

}  // namespace saccade
