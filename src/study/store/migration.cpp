#include "study/store/migration.h"

#include "base/json.h"
#include "cases/frame.h"
#include "study/store/database.h"

namespace saccade {
namespace {

/// Format 1 had one text for why a grade was asked for, and by which strategy.
constexpr const char* kAsking =
    "CASE strategy WHEN '' THEN 0 WHEN 'audit' THEN 2 WHEN 'second' THEN 3 WHEN 'dispute' THEN 4 WHEN "
    "'review' THEN 5 "
    "ELSE 1 END, iif(strategy IN ('audit', 'second', 'dispute', 'review'), '', strategy), model";

// The next case to be dealt follows from the holds' row ids, and the next numbers from sqlite_sequence.
constexpr const char* kCopy = R"sql(
INSERT INTO study (identity, extractor, reserve_seed, outdatings, unswept)
  SELECT identity, extractor, reserve_seed, outdatings, unswept FROM old.study;
INSERT INTO columns SELECT * FROM old.columns;
INSERT INTO questions SELECT 1, NULL, pinned, pinned_threshold, pinned_after, restored, stale FROM old.study;
INSERT INTO settings SELECT number, learner, strategy, scaling, sensitivity, seed, detectors,
  iif(line = 2, 'moderate', 'any'), audit_share, cost, gamma, linear, balanced, bootstraps, bootstrap_size, double_share
  FROM old.settings;
INSERT INTO cases SELECT number, id_hash, reserved, status, analysed, id, patient, group_name, trouble, NULL, NULL, seconds
  FROM old.cases;
INSERT INTO arrivals SELECT * FROM old.arrivals;
INSERT INTO features SELECT * FROM old.features;
INSERT INTO media (name, path, file_hash, group_name, frames) SELECT * FROM old.videos;
INSERT INTO queries SELECT case_number, {0}, 1 FROM old.queries;
INSERT INTO grades SELECT number, case_number, batch, least, most, is_label, grader, time, {0}, blinded, note, request,
  undoes, holds_least, holds_most, holds_label, 1, '', NULL, NULL, 0, 0 FROM old.grades;
INSERT INTO exams (case_number, patient) SELECT number, iif(patient = id, '', patient) FROM old.cases, old.study
  WHERE extractor <> 'table' AND NOT extractor GLOB 'video-*';
INSERT INTO seen SELECT * FROM old.seen;
INSERT INTO holds (rowid, case_number, grader, purpose, strategy, model, skipped, until, question)
  SELECT rowid, case_number, grader, {0}, skipped, until, 1 FROM old.hands;
INSERT INTO audits SELECT *, 1 FROM old.audits;
INSERT INTO sample SELECT sample.*, draws = 1, NULL, 1 FROM old.sample JOIN old.audits ON number = audit;
INSERT INTO models SELECT 1, number, time, settings, extractor, last_case, last_grade, interim, hash, threshold,
  provisional, normal, suspect, stage, gain, facts FROM old.models;
INSERT INTO weights SELECT 1, number, NULL, model FROM old.models WHERE model NOT NULL;
INSERT INTO tunings SELECT 1, number, tuning FROM old.models WHERE tuning NOT NULL ORDER BY number DESC LIMIT 1;
DELETE FROM main.sqlite_sequence;
INSERT INTO main.sqlite_sequence SELECT * FROM old.sqlite_sequence;
)sql";

/// Its status and reason were inside the analysis, the rest of which is still the retina's evidence.
void copy_photo(Database& copy, const Row& photo) {
  const auto analysis = nlohmann::json::from_cbor(photo.get<Blob>("analysis").bytes);
  copy.execute(
      "INSERT INTO media SELECT name, path, file_hash, case_number, position, "
      "CASE eye WHEN 1 THEN 'left' WHEN 2 THEN 'right' ELSE '' END, pixel_hash, extractor, ?, ?, "
      "iif(shows_retina, analysis, NULL), NULL, NULL FROM old.photos WHERE rowid = ?",
      analysis.at("status").get<int>(), analysis.at("reason").get<std::string>(), photo.whole("place"));
}

void place_frame(Database& copy, const Row& one) {
  const Frame frame = Frame::parse(one.text("id"));
  copy.execute("UPDATE main.cases SET video = ?, frame = ? WHERE number = ?", frame.video, frame.number,
               one.whole("number"));
}

constexpr const char* kLostRows = R"sql(
SELECT (SELECT count(*) FROM old.cases) - (SELECT count(*) FROM main.cases)
  OR (SELECT count(*) FROM old.features) - (SELECT count(*) FROM main.features)
  OR (SELECT count(*) FROM old.photos) + (SELECT count(*) FROM old.videos) - (SELECT count(*) FROM main.media)
  OR (SELECT count(*) FROM old.grades) - (SELECT count(*) FROM main.grades)
  OR (SELECT count(*) FROM old.models) - (SELECT count(*) FROM main.models))sql";

}  // namespace

void copy_format_1(Database& copy) {
  copy.script(fmt::format(kCopy, kAsking));
  copy.each([&](const Row& photo) { copy_photo(copy, photo); },
            "SELECT rowid AS place, analysis FROM old.photos ORDER BY 1");
  copy.each([&](const Row& one) { place_frame(copy, one); },
            "SELECT number, id FROM old.cases, old.study WHERE extractor GLOB 'video-*'");
  if (copy.value<bool>(kLostRows) || copy.value<std::string>("PRAGMA main.quick_check") != "ok")
    throw Error("{}: the upgraded copy failed its check.", copy.path().string());
}

}  // namespace saccade
