#pragma once

#include "cases/table_options.h"
#include "learn/model/task.h"
#include "sources/number_table.h"
#include "sources/picture_finder.h"
#include "sources/videos.h"

namespace saccade {

/// Reads tables of any kind, and keeps all inputs to one kind: the first decides which of the accepted
/// profiles the others must suit.
class InputReader {
 public:
  InputReader(const Catalogue& catalogue, std::vector<Profile> accepted, std::string_view line)
      : catalogue_(catalogue), accepted_(std::move(accepted)), line_(line) {}

  [[nodiscard]] const Profile& profile() const { return accepted_.front(); }
  [[nodiscard]] bool accepts(Source source) const;
  /// Throws Error, saying that `path` holds `what`, unless that source is accepted. Then only its first
  /// profile is, and this is its question.
  Question expect(Source source, const std::filesystem::path& path, std::string_view what);

  void add_videos(const std::filesystem::path& source, std::vector<Video> found);
  /// A table of frames gives videos instead.
  [[nodiscard]] std::vector<Case> read_table(const std::filesystem::path& path);

  /// A folder with a folder for each class.
  [[nodiscard]] std::vector<Case> read_classes(const std::filesystem::path& folder);
  /// `table` may be empty.
  [[nodiscard]] std::vector<Case> read_array(const std::filesystem::path& npy,
                                             const std::filesystem::path& table);

  Asked asked;  ///< The finding whose grades are read.
  TableOptions options;
  bool labels_from_folders = false;

  std::vector<std::string> remarks;  ///< On which columns were used.
  std::vector<Video> videos;
  std::vector<std::string> unused_columns;

 private:
  [[nodiscard]] std::vector<Case> read_features(const CsvReader& table, const std::string& maker);
  /// Nothing if its pictures are only a remark beside numbers.
  [[nodiscard]] std::optional<std::vector<Case>> read_pictures(CsvReader table, bool named_so);
  [[nodiscard]] std::vector<Case> read_numbers(CsvReader table, std::span<const std::string> columns,
                                               const Question& question);
  [[nodiscard]] std::vector<Case> adopt(NumberTable table);

  const Catalogue& catalogue_;
  std::vector<Profile> accepted_;
  std::string line_;
};

}  // namespace saccade
