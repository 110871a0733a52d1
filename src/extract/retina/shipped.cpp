#include "extract/retina/shipped.h"

#include <map>
#include "base/hash.h"
#include "base/text.h"
#include "extract/questions.h"
#include "extract/retina/coverage.h"
#include "extract/retina/evidence.h"
#include "extract/retina/exam_model.h"
#include "extract/retina/eye_features.h"
#include "extract/retina/retakes.h"

namespace saccade {

namespace {

/// Raise this when a change of code, and not of weights, changes the features of a photograph.
constexpr int kFeatureVersion = 1;

const ExamModel& exam_model() {
  static const ExamModel model(shipped_file("exam.json"));
  return model;
}

std::string_view exam_file(DetectorSet set) {
  return shipped_file(
      std::array{"exam.json", "first-exam.cbor", "classic-exam.cbor"}.at(static_cast<std::size_t>(set)));
}

std::uint64_t files_hash(std::initializer_list<std::string_view> names, std::uint64_t hash) {
  for (const std::string_view name : names) hash = hash_of(shipped_file(name), hash);
  return hash;
}

std::uint64_t detectors_hash(DetectorSet set) {
  std::uint64_t hash = files_hash({"vessels.onnx", "landmarks.onnx", "quality.onnx"}, 0);
  if (set == DetectorSet::classic)
    return files_hash({"classic-vessels.cbor", "classic-disc.cbor", "classic-lesions.cbor"}, hash);
  hash = files_hash({"red-sieve.onnx", "bright-sieve.onnx"}, hash);
  return set == DetectorSet::first ? files_hash({"red-first.onnx", "bright-first.onnx"}, hash)
                                   : files_hash({"red.onnx", "bright.onnx", "eye.onnx"}, hash);
}

/// Version 0.2 kept some of these weights in files of another format, and its studies know them by that hash.
std::uint64_t as_released(std::uint64_t hash) {
  const std::map<std::uint64_t, std::uint64_t> released{{0x7bdf580b, 0xc4c749e0}, {0x2b8d5f94, 0x8115fb61}};
  return released.contains(hash) ? released.at(hash) : hash;
}

/// Under the scores of the severe and proliferative exams that these models refer in ODIR.
std::vector<float> grave_from(DetectorSet set) {
  if (set == DetectorSet::standard) return {0.5F, 0.33F};
  return set == DetectorSet::first ? std::vector{0.5F, 0.377F} : std::vector{0.53F, 0.57F};
}

/// The name holds a hash of the detectors' weights, so features of other detectors cannot be mixed in.
Profile profile_of(DetectorSet set) {
  const std::string family = fmt::format("fundus-{}-", name_of(set));
  Profile profile{.extractor = fmt::format("{}{}-{:08x}", family, kFeatureVersion,
                                           as_released(detectors_hash(set) >> 32U)),
                  .columns = exam_feature_names(set),
                  .family = family,
                  .source = Source::stills,
                  .detectors = std::string(name_of(set)),
                  .case_noun = "exam",
                  .description = "fundus exams",
                  .questions = {retinopathy()},
                  .learner = "logistic",
                  .quality_column = "quality",
                  .grave_from = grave_from(set),
                  .grave = "sight-threatening disease",
                  .legend = {{"red lesion", "red"}, {"bright lesion", "bright"}}};
  if (set != DetectorSet::classic) {
    profile.flags = {{"macular_exudate", 2, "exudates near the fovea, a risk of macular oedema"}};
    profile.legend = {{"microaneurysm", "red"},
                      {"haemorrhage", "haemorrhage"},
                      {"hard exudate", "bright"},
                      {"soft exudate", "soft"}};
  }
  profile.legend.insert(profile.legend.end(),
                        {{"possible lesion", "red possible"}, {"optic disc", ""}, {"fovea", "cross"}});
  if (set == DetectorSet::standard)
    profile.legend.push_back({"where the whole-eye network sees disease", "heat"});
  return profile;
}

class DustCorrection : public Correction {
 public:
  [[nodiscard]] Weights calibrate(const Rows& pool, std::span<const std::uint64_t> groups) const override {
    Weights calibration;
    Dust(pool, exam_mark_columns(), groups).save(calibration);
    return calibration;
  }
  [[nodiscard]] Rows apply(Rows rows, const Weights& calibration) const override {
    return Dust::load(calibration).discount(std::move(rows));
  }
  [[nodiscard]] Rows for_learner(Rows rows, const Weights& calibration) const override {
    return Dust::load(calibration).without_marks(std::move(rows));
  }
  [[nodiscard]] std::size_t faults(const Weights& calibration) const override {
    return Dust::load(calibration).specks().size();
  }
};

class StandardCorrection : public DustCorrection {
  [[nodiscard]] Rows apply(Rows rows, const Weights& calibration) const override {
    rows = DustCorrection::apply(std::move(rows), calibration);
    for (std::size_t i = 0; i < rows.size() && rows.width() > kEyesNamedColumn; ++i) temper_network(rows[i]);
    return rows;
  }
  [[nodiscard]] Rows for_learner(Rows rows, const Weights& calibration) const override {
    if (rows.width() <= kEyesNamedColumn)
      return Dust::load(calibration).without_marks(std::move(rows));  // of another version
    Rows kept(learned_columns().size(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
      std::ranges::transform(learned_columns(), kept[i].begin(),
                             [&](std::size_t column) { return rows[i][column]; });
    return kept;
  }
};

/// For each column that the learner sees, how far a site's grades may move its weight.
std::vector<float> prior_sd_of(DetectorSet set) {
  if (set == DetectorSet::standard) {
    std::vector<float> sd;
    for (const std::size_t column : learned_columns())
      sd.push_back(column < kFirstEmbeddingColumn ? 0.25F : 0.15F);
    return sd;
  }
  // The ranks tell most, and Table 1 adds a little. Quality is no disease, however well it predicts it.
  std::vector<float> sd(kPaperFeatures, set == DetectorSet::classic ? 0.2F : 0.05F);
  sd.front() = 0;
  if (set == DetectorSet::classic) return sd;
  sd.resize(kResolutionColumn, 0.3F);
  sd.push_back(0.05F);
  sd.resize(kFirstMarkColumn, 0.2F);
  return sd;
}

class RetinaExtractor : public Extractor {
 public:
  explicit RetinaExtractor(DetectorSet set) : Extractor({profile_of(set)}), set_(set) {}

  [[nodiscard]] std::vector<float> combine(std::span<const Photo> photos) const override {
    std::vector<EyePhotograph> photographs;
    for (const Photo& photo : photos) {
      if (!photo.description.evidence.empty())
        photographs.push_back({RetinaEvidence::parse(photo.description.evidence).evidence, photo.part});
    }
    return exam_features(set_, photographs);
  }

  [[nodiscard]] std::vector<Photo> judged_together(std::vector<Photo> photos) const override {
    check_coverage(photos);
    if (set_ != DetectorSet::standard) return photos;
    supersede_poor_shots(photos, [&](const PhotoEvidence& evidence) {
      const std::vector<float> row = exam_features(set_, std::array{EyePhotograph{evidence}});
      const std::optional<Severity> severity = exam_model().assess(row, /*heed_exudates=*/true);
      return (severity && !severity->alarm.empty()) ||
             exam_model().start(2).score({row.size(), row}).front() >= 0.5;
    });
    return photos;
  }

  [[nodiscard]] std::shared_ptr<const Correction> correction() const override {
    if (set_ == DetectorSet::standard) return std::make_shared<StandardCorrection>();
    return set_ == DetectorSet::first ? std::make_shared<DustCorrection>() : Extractor::correction();
  }

  void add_severity(Task& task) const override {
    if (set_ == DetectorSet::standard) task.assess = std::bind_front(&ExamModel::assess, &exam_model());
  }

  void add_start(Task& task) const override {
    task.start = shipped_exam_model(set_, task.question);
    task.prior_sd = prior_sd_of(set_);
  }

  [[nodiscard]] std::string shipped_hash() const override {
    return fmt::format("{:016x}", hash_of(exam_file(set_), detectors_hash(set_)));
  }

  [[nodiscard]] Remarks remarks(const Description& description) const override {
    if (description.evidence.empty())
      return {.summary = "no likely lesion", .foreign = description.status == Status::ungradable};
    const auto [evidence, lesions, types] = RetinaEvidence::parse(description.evidence);
    Remarks made{
        .quality = evidence.quality,
        .part = evidence.eye,
        .side_view = evidence.macula == Macula::outside && !evidence.disc.empty() && evidence.quality >= 0.9F,
        .foreign = description.reason == in_words(Flaw::not_retina) ||
                   description.reason == in_words(Flaw::grey) ||
                   description.reason == in_words(Flaw::false_colour)};
    for (const LesionKind kind : kLesionKinds)
      made.details.push_back(fmt::format("{} lesions: {}", kLesionNames[kind], lesions[kind]));
    for (std::size_t type = 1; type < kLesionTypes && set_ != DetectorSet::classic; ++type) {
      const std::string_view name = name_of(static_cast<LesionType>(type));
      made.details.push_back(fmt::format("{}s: {}", name, types[type]));
      if (types[type] > 0)
        made.summary.append(made.summary.empty() ? "" : ", ").append(counted(types[type], name));
    }
    if (types[0] > 0)
      made.summary = fmt::format("{} red and {} bright lesions", lesions[kRed], lesions[kBright]);
    if (made.summary.empty()) made.summary = "no likely lesion";
    return made;
  }

 private:
  DetectorSet set_;
};

}  // namespace

StartingModel shipped_exam_model(DetectorSet set, const Question& question) {
  return set == DetectorSet::standard
             ? exam_model().start(question.refer_from)
             : StartingModel::load(Weights::parse(exam_file(set)), question.line().name);
}

const Extractor& retina_extractor() {
  static const RetinaExtractor extractor(DetectorSet::standard);
  return extractor;
}

const Extractor& first_retina_extractor() {
  static const RetinaExtractor extractor(DetectorSet::first);
  return extractor;
}

const Extractor& classic_extractor() {
  static const RetinaExtractor extractor(DetectorSet::classic);
  return extractor;
}

}  // namespace saccade
