#include "sources/embeddings.h"

#include <map>

#include "base/text.h"
#include "cases/grade_sheet.h"
#include "cases/profile.h"
#include "sources/npy.h"
#include "sources/picture_finder.h"

namespace saccade {

std::vector<std::string> embedding_columns(const CsvReader& table) {
  constexpr std::size_t kLeast = 8;
  const CsvRow first = table.first_row();
  std::map<std::string, std::vector<std::string>> by_stem;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const std::string& name = table.header()[column];
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (digits < name.size() && (first[column].empty() || table.number(first[column])))
      by_stem[name.substr(0, digits)].push_back(name);
  }
  std::vector<std::string> names;
  for (const auto& [stem, columns] : by_stem) {
    if (columns.size() >= kLeast) names.insert(names.end(), columns.begin(), columns.end());
  }
  return names;
}

NumberTable read_embeddings(const std::filesystem::path& npy, const CsvReader* table,
                            std::span<const std::string> wanted, const Question& question) {
  const Rows rows = read_npy(npy);
  NumberTable result;
  for (std::size_t j = 1; j <= rows.width(); ++j) result.columns.push_back(fmt::format("embedding_{}", j));
  if (!wanted.empty() && !std::ranges::equal(wanted, result.columns))
    throw Error(R"({}: the array has {}, but the features here are {} from "{}" on.)", npy.string(),
                counted(rows.width(), "column"), wanted.size(), wanted.front());
  if (table != nullptr) {
    const CaseColumns columns(*table, question);
    table->for_each_row(
        [&](const CsvRow& row) { result.cases.push_back(columns.read(row, npy, result.cases.size())); });
    if (result.cases.size() != rows.size())
      throw Error("{} has {}, but {} has {}.", npy.string(), counted(rows.size(), "row"),
                  table->path().string(), result.cases.size());
  }
  result.cases.resize(rows.size());
  for (std::size_t i = 0; Case & one : result.cases) {
    one.features = std::vector(rows[i].begin(), rows[i].end());
    ++i;
    if (table == nullptr) one.group = one.id = row_id(npy, i);
    note_missing_values(result.columns, one);
  }
  return result;
}

void attach_pictures(const CsvReader& table, std::span<Case> cases, const std::filesystem::path& folder) {
  const auto image = table.column("image");
  if (!image) return;
  const PictureFinder finder(table, folder);
  auto one = cases.begin();
  table.for_each_row([&](const CsvRow& row) {
    if (!row[image].empty())
      one->photos = {{.path = finder.find(row[image]),
                      .name = row[image],
                      .extractor = std::string(Profile::kTable),
                      .description = {Status::ok}}};
    ++one;
  });
}

}  // namespace saccade
