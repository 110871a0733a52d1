#pragma once

#include "core/table/number_table.h"
#include "imaging/analyse/video.h"

namespace saccade {

/// Reads tables of any kind, and keeps all inputs to one kind: the first decides which of the accepted
/// extractors the others must suit.
class InputReader {
 public:
  using Kind = bool (Extractor::*)() const;

  InputReader(std::vector<Extractor> accepted, ReferralLine line)
      : accepted_(std::move(accepted)), line_(line) {}

  [[nodiscard]] const Extractor& extractor() const { return accepted_.front(); }
  [[nodiscard]] bool accepts(Kind kind) const;
  /// Throws Error, saying that `path` holds `what`, unless that kind is accepted. Then only that kind is.
  void expect(Kind kind, const std::filesystem::path& path, std::string_view what);

  void add_videos(const std::filesystem::path& source, std::vector<Video> found);
  /// A table of frames gives videos instead.
  [[nodiscard]] std::vector<Exam> read_table(const std::filesystem::path& path);

  std::vector<Video> videos;
  std::vector<std::string> unused_columns;

 private:
  [[nodiscard]] std::vector<Exam> read_features(const CsvReader& table, const std::string& maker);
  [[nodiscard]] std::vector<Exam> adopt(NumberTable table);

  std::vector<Extractor> accepted_;
  ReferralLine line_;
};

}  // namespace saccade
