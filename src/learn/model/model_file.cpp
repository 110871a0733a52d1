#include "learn/model/model_file.h"

#include "base/csv_reader.h"
#include "base/files.h"
#include "base/hash.h"

namespace saccade {
namespace {

constexpr std::string_view kMark = "saccade model ";
constexpr std::string_view kFormat = "1\n";
constexpr std::size_t kChecksumAt = kMark.size() + kFormat.size();
constexpr std::size_t kChecksumDigits = 16;

std::string checksum(std::string_view body) { return fmt::format("{:016x}", hash_of(body)); }

Model model_in(const Weights& weights, const Catalogue& catalogue) {
  std::vector<std::string> columns;
  for (std::size_t j = 0, count = weights.count("columns"); j < count; ++j)
    columns.push_back(weights.text(fmt::format("column.{}", j)));
  Model model{.task = catalogue.task_of(weights.text("extractor"), columns, weights.text("line")),
              .learner = weights.text("learner"),
              .threshold = weights.number("threshold"),
              .provisional = weights.number("provisional") != 0,
              .least_quality = weights.number("least_quality")};

  if (weights.has("named")) {
    const std::string& finding = weights.text("finding");
    model.task.question = model.task.question.about({finding, {finding}, true});
  }
  if (weights.has("start.threshold")) model.task.start = StartingModel::load(weights, "start");
  model.flags_refuted = weights.has("flags_refuted");
  if (weights.has("doubt"))
    model.doubt = static_cast<Doubt>(std::min(weights.count("doubt"), kDoubtNames.size() - 1));
  if (!model.learner.empty()) {
    model.familiarity = Familiarity::load(weights);
    model.preparation = Preparation::load(weights);
    model.classifier = learner_named(model.learner).load(weights);
  } else {
    model.preparation.calibration = weights.part(Preparation::kCalibration);
  }
  if (!model.can_score()) return model;
  if (columns.empty()) throw Error("it names no columns");
  std::ignore = model.score(Rows(columns.size(), 1));  // throws unless the parts fit
  if (model.familiarity)
    std::ignore = model.familiarity->knows(
        model.task.prepare(Rows(columns.size(), 1), model.preparation).rows.whole()[0]);
  return model;
}

}  // namespace

std::string serialise(const Model& model) {
  const Task& task = model.task;
  Weights weights;
  weights.put_text("extractor", task.profile.extractor);
  weights.put("columns", static_cast<float>(task.profile.columns.size()));
  for (std::size_t j = 0; j < task.profile.columns.size(); ++j)
    weights.put_text(fmt::format("column.{}", j), task.profile.columns[j]);
  weights.put_text("line", task.question.line().name);
  if (!task.question.asked.name.empty()) {
    weights.put("named", 1.F);
    weights.put_text("finding", task.question.asked.name);
  }
  weights.put_text("learner", model.learner);
  weights.put("threshold", model.threshold);
  weights.put("provisional", model.provisional ? 1.F : 0.F);
  weights.put("least_quality", model.least_quality);
  if (model.doubt != Doubt::none) weights.put("doubt", static_cast<float>(model.doubt));
  if (model.flags_refuted) weights.put("flags_refuted", 1.F);
  if (model.familiarity) model.familiarity->save(weights);
  if (task.start) task.start->save(weights, "start");
  if (model.classifier) {
    model.preparation.save(weights);
    model.classifier->save(weights);
  } else {
    weights.put_part(Preparation::kCalibration, model.preparation.calibration);
  }
  const std::string body = weights.serialise();
  return fmt::format("{}{}{}{}", kMark, kFormat, checksum(body), body);
}

Model parse_model(std::string_view bytes, const std::filesystem::path& source, const Catalogue& catalogue) {
  if (!bytes.starts_with(kMark))
    throw Error("{}: this is not a model. Make one with \"saccade export STUDY --model\".", source.string());
  const std::string_view body = bytes.substr(std::min(bytes.size(), kChecksumAt + kChecksumDigits));
  if (!body.empty() && !bytes.substr(kMark.size()).starts_with(kFormat))
    throw Error("{}: this model is from a newer version of Saccade. Upgrade to use it.", source.string());
  if (body.empty() || bytes.substr(kChecksumAt, kChecksumDigits) != checksum(body))
    throw Error("{}: the model is damaged or cut short.", source.string());
  try {
    return model_in(Weights::parse(body), catalogue);
  } catch (const std::exception& fault) {
    throw Error("{}: the model cannot be used: {}", source.string(), fault.what());
  }
}

Model read_model(const std::filesystem::path& path, const Catalogue& catalogue) {
  if (study_format(path)) throw Error("{}: this is a study, not a model. Use --study.", path.string());
  std::error_code fault;
  const auto size = std::filesystem::file_size(path, fault);
  if (fault) throw Error("{}: {}.", path.string(), fault.message());
  return parse_model(size > CsvReader::kMaxBytes ? "" : read_file(path), path, catalogue);
}

std::string hash_of(const Model& model) { return serialise(model).substr(kChecksumAt, kChecksumDigits); }

}  // namespace saccade
