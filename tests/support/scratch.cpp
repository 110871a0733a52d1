#include "tests/support/scratch.h"

#include <cstdlib>

#include "base/csv_reader.h"
#include "base/files.h"

namespace saccade {

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "saccade-test-XXXXXX";
  path_ = mkdtemp(name.data());
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const fs::path& name, std::string_view bytes) {
  write_file(path_ / name, bytes);
  return path_ / name;
}

std::vector<Record> read_records(const fs::path& csv) {
  const CsvReader table(csv, {"case", "image", "method", "experiment", "video"});
  std::vector<Record> records;
  table.for_each_row([&](const CsvRow& row) {
    Record& record = records.emplace_back();
    for (std::size_t i = 0; i < table.header().size(); ++i) record[table.header()[i]] = row[i];
  });
  return records;
}

fs::path real_data() {
  const char* chosen = std::getenv("SACCADE_DATA");
  return chosen != nullptr ? fs::path(chosen) : fs::path(SACCADE_SOURCE) / "../shared/data";
}

}  // namespace saccade
