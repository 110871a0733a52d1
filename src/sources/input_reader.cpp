#include "sources/input_reader.h"

#include <cmath>
#include "base/text.h"
#include "cases/findings.h"
#include "cases/frame_table.h"
#include "cases/label_table.h"
#include "sources/class_folders.h"
#include "sources/embeddings.h"
#include "sources/libsvm.h"
#include "sources/manifest.h"

namespace saccade {

namespace fs = std::filesystem;

namespace {

/// If a label turns out to be unknown, the error carries the table's classes.
template <typename Read>
auto with_classes(const CsvReader& table, Read read) {
  try {
    return read();
  } catch (UnknownLabel& fault) {
    fault.classes = classes_in(table);
    throw;
  }
}

/// A column such as "filename" may only say where a row of measures came from. A table of grades has few
/// numbers besides, or a scale's column.
bool is_about_numbers(CsvReader table) {
  name_the_answer(table, {}, {});
  const auto grade = table.column("grade");
  const bool has_scale = grade && table.written_name(*grade) != table.header()[*grade];
  const CsvRow first = table.first_row();
  std::size_t measures = 0, fractions = 0;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const std::string name = keyword(table.header()[column]);
    const std::optional<double> number =
        names_ids(name) || is_manifest_column(name) ? std::nullopt : table.number(first[column]);
    measures += number ? 1 : 0;
    fractions += number && *number != std::floor(*number) ? 1 : 0;
  }
  if (measures == 0 || (has_scale && fractions < 2)) return false;
  return (!has_scale && (fractions > 1 || measures > 4)) || !PictureFinder(table, {}).found_any();
}

}  // namespace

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
    return adopt(read_libsvm(path, profile().columns, question, options.positive));
  }
  CsvReader table = open_table(path, {"image", "video", "extractor", "case", "grade", "label"}, options,
                               CsvReader::Header::keyed_or_above_numbers);
  if (const auto column = table.column("extractor")) {
    if (const std::string maker = lower_case(table.first_row()[column]); maker != Profile::kTable)
      return read_features(table, maker);
  } else if (std::optional<CsvReader> named = with_pictures_named(table)) {
    if (auto cases = read_pictures(std::move(*named), table.column("image").has_value()))
      return std::move(*cases);
  } else if (FrameTable::describes(table)) {
    const Question question = expect(Source::frames, path, "video");
    name_the_answer(table, question, options);
    add_videos(path, with_classes(table, [&] { return read_video_table(table, question); }));
    return {};
  }
  const Question question = expect(
      Source::rows, path, R"(a table of numbers (it has no column named "image", "video" or "extractor"))");
  return read_numbers(std::move(table), profile().columns, question);
}

std::vector<Case> InputReader::read_classes(const fs::path& folder) {
  const Question question = expect(Source::stills, folder, "photographs");
  return read_pictures(read_class_folders(folder, question), true).value();
}

std::vector<Case> InputReader::read_numbers(CsvReader table, std::span<const std::string> columns,
                                            const Question& question) {
  name_the_answer(table, question, options, columns);
  name_cases_by_id(table);
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    if (const std::string& role = table.header()[column]; role != table.written_name(column) && !role.empty())
      remarks.push_back(fmt::format(R"(The column "{}" is used as {}.)", table.written_name(column), role));
  }
  std::vector<Case> cases =
      adopt(with_classes(table, [&] { return read_number_table(table, columns, question); }));
  if (!table.column("extractor")) attach_pictures(table, cases, options.pictures);
  return cases;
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

std::optional<std::vector<Case>> InputReader::read_pictures(CsvReader table, bool named_so) {
  const std::vector<std::string> numbered = embedding_columns(table);
  if (accepts(Source::rows) &&
      (!numbered.empty() || (!accepts(Source::stills) && !profile().columns.empty()))) {
    if (!named_so) return std::nullopt;
    const Question question = expect(Source::rows, table.path(), "a table of numbers");
    return read_numbers(std::move(table), profile().columns.empty() ? numbered : profile().columns, question);
  }
  if (!named_so && accepts(Source::rows) &&
      (!accepts(Source::stills) || (options.pictures.empty() && is_about_numbers(table))))
    return std::nullopt;
  const PictureFinder finder(table, options.pictures);
  const std::string first = table.first_row()[table.column("image")];
  if (!finder.found_any() && !first.empty() &&
      (!named_so || !options.pictures.empty() || first == without_extension(first)))
    throw Error(R"({}: none of its photographs, such as "{}", was found. Give their folder with --pictures.)",
                table.path().string(), first);
  const Question question = expect(Source::stills, table.path(), "photographs");
  name_the_answer(table, question, options);
  if (!labels_from_folders)
    remarks.push_back(columns_in_words(
        table, [&](const std::string& name) { return is_manifest_column(name) || asked.has(name); }));
  const bool of_eyes = profile().encoder.empty();
  std::vector<Case> cases =
      with_classes(table, [&] { return read_manifest(table, question, finder, of_eyes); });
  if (of_eyes) return cases;
  for (Case& one : cases) {
    for (Photo& photo : one.photos) photo.part.clear();  // "knee_L" is no eye
  }
  return cases;
}

std::vector<Case> InputReader::read_array(const fs::path& npy, const fs::path& table) {
  const Question question = expect(Source::rows, npy, "a table of numbers");
  std::optional<CsvReader> about;
  if (!table.empty())
    about = open_table(table, {"image", "case", "grade", "label", "patient", "group"}, options);
  if (!about) return adopt(read_embeddings(npy, nullptr, profile().columns, question));
  name_the_answer(*about, question, options);
  std::vector<Case> cases =
      adopt(with_classes(*about, [&] { return read_embeddings(npy, &*about, profile().columns, question); }));
  attach_pictures(*about, cases, options.pictures);
  return cases;
}

std::vector<Case> InputReader::adopt(NumberTable table) {
  if (!table.cases.empty()) accepted_.front().columns = table.columns;
  unused_columns.insert(unused_columns.end(), table.unused.begin(), table.unused.end());
  return std::move(table.cases);
}

}  // namespace saccade
