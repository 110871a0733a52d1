#include "imaging/analyse/input_reader.h"

#include <algorithm>

#include "core/table/frame_table.h"
#include "core/table/libsvm.h"
#include "core/table/text.h"
#include "imaging/analyse/manifest.h"
#include "imaging/analyse/video_inputs.h"
#include "imaging/endoscopy/descriptor.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kNumbers =
    R"(a table of numbers (it has no column named "image", "video" or "extractor"))";

std::vector<Exam> exams_of(std::vector<Case> cases) {
  std::vector<Exam> exams;
  exams.reserve(cases.size());
  for (Case& one : cases) exams.push_back({std::move(one), {}});
  return exams;
}

}  // namespace

bool InputReader::accepts(Kind kind) const { return std::ranges::any_of(accepted_, kind); }

void InputReader::expect(Kind kind, const fs::path& path, std::string_view what) {
  if (accepts(kind)) {
    std::erase_if(accepted_, std::not_fn(kind));
    accepted_.resize(1);
    return;
  }
  const bool fundus_input = kind == &Extractor::is_fundus;
  const std::string_view hint = !fundus_input ? " Only fundus exams have a shipped model; for other input, "
                                                "teach a study and give --study or --model."
                                : extractor().is_video() ? " For a folder of a video's frames, give --frames."
                                                         : "";
  throw Error("{}: this input is {}, but the model, study or other input here is for {}.{}", path.string(),
              what, extractor().kind(), fundus_input || extractor().is_fundus() ? hint : "");
}

void InputReader::add_videos(const fs::path& source, std::vector<Video> found) {
  expect(&Extractor::is_video, source, "video");
  if (extractor().name != frame_extractor().name)
    throw Error(R"({}: this version describes frames as "{}", but "{}" is needed here.)", source.string(),
                frame_extractor().name, extractor().name);
  std::ranges::move(found, std::back_inserter(videos));
}

std::vector<Exam> InputReader::read_table(const fs::path& path) {
  if (is_libsvm(path)) {
    expect(&Extractor::is_table, path, "a table of numbers");
    return adopt(read_libsvm(path, extractor().columns, line_));
  }
  const CsvReader table(path, {"image", "video", "extractor", "case", "grade", "label"},
                        CsvReader::Header::keyed_or_above_numbers);
  if (const auto column = table.column("extractor")) {
    if (const std::string maker = lower_case(table.first_row()[column]); maker != Extractor::kTable)
      return read_features(table, maker);
  } else if (table.column("image")) {
    expect(&Extractor::is_fundus, path, "fundus exams");
    return read_manifest(table, line_);
  } else if (FrameTable::describes(table)) {
    add_videos(path, read_video_table(table, line_));
    return {};
  }
  expect(&Extractor::is_table, path, kNumbers);
  return adopt(read_number_table(table, extractor().columns, line_));
}

std::vector<Exam> InputReader::read_features(const CsvReader& table, const std::string& maker) {
  const Extractor made{maker, {}};
  if (const auto named = std::ranges::find(accepted_, maker, &Extractor::name); named != accepted_.end())
    accepted_ = {*named};
  expect(made.is_video() ? &Extractor::is_video : &Extractor::is_fundus, table.path(), made.kind());
  return exams_of(read_feature_table(table, extractor(), line_));
}

std::vector<Exam> InputReader::adopt(NumberTable table) {
  if (!table.cases.empty()) accepted_.front().columns = table.columns;
  unused_columns.insert(unused_columns.end(), table.unused.begin(), table.unused.end());
  return exams_of(std::move(table.cases));
}

}  // namespace saccade
