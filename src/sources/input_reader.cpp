#include "sources/input_reader.h"

#include "base/text.h"
#include "cases/frame_table.h"
#include "sources/embeddings.h"
#include "sources/libsvm.h"
#include "sources/manifest.h"

namespace saccade {

namespace fs = std::filesystem;

bool InputReader::accepts(Source source) const {
  return std::ranges::count(accepted_, source, &Profile::source) > 0;
}

Question InputReader::expect(Source source, const fs::path& path, std::string_view what) {
  if (accepts(source)) {
    accepted_ = {*std::ranges::find(accepted_, source, &Profile::source)};
    return profile().question(line_).about(asked);
  }
  const Source needed = profile().source;
  const std::string_view hint = needed == Source::stills && profile().encoder.empty()
                                    ? " Only fundus exams have a shipped model; for other input, teach a "
                                      "study and give --study or --model."
                                : needed == Source::frames && source == Source::stills
                                    ? " For a folder of a video's frames, give --frames."
                                    : "";
  throw Error("{}: this input is {}, but the model, study or other input here is for {}.{}", path.string(),
              what, profile().description, hint);
}

void InputReader::add_videos(const fs::path& source, std::vector<Video> found) {
  expect(Source::frames, source, "video");
  std::ranges::move(found, std::back_inserter(videos));
}

std::vector<Case> InputReader::read_table(const fs::path& path) {
  if (is_libsvm(path)) {
    const Question question = expect(Source::rows, path, "a table of numbers");
    return adopt(read_libsvm(path, profile().columns, question));
  }
  const CsvReader table(path, {"image", "video", "extractor", "case", "grade", "label"},
                        CsvReader::Header::keyed_or_above_numbers);
  if (const auto column = table.column("extractor")) {
    if (const std::string maker = lower_case(table.first_row()[column]); maker != Profile::kTable)
      return read_features(table, maker);
  } else if (table.column("image")) {
    return read_pictures(table);
  } else if (FrameTable::describes(table)) {
    add_videos(path, read_video_table(table, expect(Source::frames, path, "video")));
    return {};
  }
  const Question question = expect(
      Source::rows, path, R"(a table of numbers (it has no column named "image", "video" or "extractor"))");
  return adopt(read_number_table(table, profile().columns, question));
}

std::vector<Case> InputReader::read_features(const CsvReader& table, const std::string& maker) {
  const Profile made = catalogue_.task_of(maker).profile;
  if (const auto named = std::ranges::find(accepted_, maker, &Profile::extractor); named != accepted_.end()) {
    accepted_ = {*named};
  } else if (accepts(Source::rows) && accepts(made.source) && made.family == maker) {
    accepted_ = {made};  // of a user's network
  }
  const Question question = expect(made.source, table.path(), made.description);
  return read_feature_table(table, profile(), question);
}

std::vector<Case> InputReader::read_pictures(const CsvReader& table) {
  const std::vector<std::string> numbered = embedding_columns(table);
  if (accepts(Source::rows) &&
      (!numbered.empty() || (!accepts(Source::stills) && !profile().columns.empty()))) {
    const Question question = expect(Source::rows, table.path(), "a table of numbers");
    std::vector<Case> cases =
        adopt(read_number_table(table, profile().columns.empty() ? numbered : profile().columns, question));
    attach_pictures(table, cases);
    return cases;
  }
  std::vector<Case> cases = read_manifest(table, expect(Source::stills, table.path(), "photographs"));
  if (profile().encoder.empty()) return cases;
  for (Case& one : cases) {
    for (Photo& photo : one.photos) photo.part.clear();  // "knee_L" is no eye
  }
  return cases;
}

std::vector<Case> InputReader::read_array(const fs::path& npy, const fs::path& table) {
  const Question question = expect(Source::rows, npy, "a table of numbers");
  std::optional<CsvReader> about;
  if (!table.empty())
    about.emplace(table,
                  std::vector<std::string_view>{"image", "case", "grade", "label", "patient", "group"});
  return adopt(read_embeddings(npy, about ? &*about : nullptr, profile().columns, question));
}

std::vector<Case> InputReader::adopt(NumberTable table) {
  if (!table.cases.empty()) accepted_.front().columns = table.columns;
  unused_columns.insert(unused_columns.end(), table.unused.begin(), table.unused.end());
  return std::move(table.cases);
}

}  // namespace saccade
