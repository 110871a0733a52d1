#include "tests/fuzz/parsers.h"

#include <sys/mman.h>
#include <unistd.h>

#include <sstream>

#include "app/server/access_check.h"
#include "app/server/fields.h"
#include "base/csv_writer.h"
#include "base/hash.h"
#include "base/random.h"
#include "cases/grade_sheet.h"
#include "extract/catalogue.h"
#include "extract/questions.h"
#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "learn/model/plain_rows.h"
#include "learn/model/site_model.h"
#include "sources/libsvm.h"
#include "sources/truth.h"

namespace saccade {
namespace {

constexpr std::string_view kModelHeading = "saccade model 1\n";

template <typename... Readers>
void try_each(Readers... readers) {
  const auto attempt = [](auto read) {
    try {
      read();
    } catch (const Error&) {
      return;
    }
  };
  (attempt(readers), ...);
}

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

std::filesystem::path file_with(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  require(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "a file in memory");
  return fmt::format("/proc/self/fd/{}", file);
}

void check(const NumberTable& table) {
  for (const Case& one : table.cases) {
    require(one.features.size() == table.columns.size(), "rows are as wide as the table");
    for (const float value : one.features.values())
      require(std::isfinite(value) || (std::isnan(value) && one.status != Status::ok),
              "a case with no value is referred");
  }
}

void feed_table(std::string_view bytes) {
  const std::filesystem::path path = file_with(bytes);
  const auto table = [&] {
    return CsvReader(path, {"case", "image", "video"}, CsvReader::Header::keyed_or_above_numbers);
  };
  std::vector<std::string> cells;
  try_each([&] { check(read_number_table(table(), {}, retinopathy())); },
           [&] {
             return read_feature_table(table(), {"e", {"a", "b"}}, retinopathy());
           },
           [&] { return read_verdicts(table()); }, [&] { return read_grades(path, retinopathy()); },
           [&] { GradeSheet::read(path, retinopathy().at("moderate")).merge_repeats(); },
           [&] { cells = table().first_row().cells; });
  if (cells.empty()) return;
  std::vector<std::string> header(cells.size() + 1, "x");
  header.front() = "case";
  cells.insert(cells.begin(), "1");
  // With a header this wide, no other row can pass for it unless its own separators outnumber the commas.
  const CsvReader again(file_with(csv_line(header) + csv_line(cells)), {"case"});
  require(again.header() != header || again.first_row().cells == cells, "cells survive being written");
}

void feed_model(std::string_view weights) {
  try_each([&] {
    const Model model = parse_model(fmt::format("{}{:016x}{}", kModelHeading, hash_of(weights), weights),
                                    "model", extractor_catalogue());
    if (!model.can_score()) return;
    const Case one{.features = std::vector<float>(model.task.profile.columns.size(), 1.5F)};
    const Verdict verdict = decide({&one, 1}, model).front();
    require(verdict.suspect || verdict.score < model.threshold, "only a low score clears a case");
  });
}

/// Lines of the method, token, cookie, host and origin; then the body.
void feed_request(std::string_view bytes) {
  Request request{.headers = {{"saccade-study", "s"}}};
  std::istringstream lines{std::string(bytes)};
  for (std::string* part : {&request.method, &request.query["token"], &request.headers["cookie"],
                            &request.headers["host"], &request.headers["origin"]})
    std::getline(lines, *part);
  std::getline(lines, request.body, '\0');
  request.query["case"] = request.body;
  const std::string token = "0123";
  try_each(
      [&] {
        AccessCheck("https://a.example", "s", token).check(request);
        require(request.query["token"] == token || request.headers["cookie"].find(token) != std::string::npos,
                "no way in without the token");
      },
      [&] { return origin_of(request.headers["origin"]); }, [&] { return Fields(request).cases(); },
      [&] { return Fields(request).name("grader"); }, [&] { return Fields(request).whole("case"); },
      [&] { return parse_grade(Fields(request).text("grade"), retinopathy()); });
}

}  // namespace

void feed_parser(std::string_view parser, std::string_view bytes) {
  if (parser == "table") return feed_table(bytes);
  if (parser == "model") return feed_model(bytes);
  if (parser == "request") return feed_request(bytes);
  require(parser == "libsvm", "the parser exists");
  const std::filesystem::path path = file_with(bytes);
  const std::vector<std::string> wanted{"f2", "f1"};
  try_each([&] { return is_libsvm(path); }, [&] { check(read_libsvm(path, {}, retinopathy())); },
           [&] { check(read_libsvm(path, wanted, retinopathy())); });
}

std::string weights_of_a_model(std::string_view learner) {
  Random random(1);
  Rows rows(2);
  std::vector<Example> examples;
  for (std::uint32_t place = 0; place < 8; ++place) {
    rows.append(std::array{random.normal(), random.normal()});
    examples.push_back({place, place % 2 == 0});
  }
  Task task = plain_task(2);
  task.start = StartingModel(false, Logistic{{1, 1}, 0}, 0.5F);
  task.prior_sd = {1, 1};
  const Method method = Method{.learner = std::string(learner)}.resolved(task);
  Tuning tuning{Preparation::choose(rows, method.scaling), rows.size(), {}, 0};
  Pool pool = plain_pool(rows, tuning.preparation, 0);
  pool.cases = task.prepare(rows, tuning.preparation);
  return serialise(fit_site_model({task, method, pool, tuning}, examples).model)
      .substr(kModelHeading.size() + 16);
}

}  // namespace saccade
