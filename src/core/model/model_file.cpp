#include "core/model/model_file.h"

#include "core/hash.h"

namespace saccade {
namespace {

constexpr std::string_view kMark = "saccade model ";
constexpr std::string_view kFormat = "1\n";
constexpr std::size_t kChecksumAt = kMark.size() + kFormat.size();
constexpr std::size_t kChecksumDigits = 16;

std::string checksum(std::string_view body) { return fmt::format("{:016x}", hash_of(body)); }

Model model_in(const Weights& weights) {
  Model model{.task = {.extractor = {weights.text("extractor"), {}},
                       .line = weights.text("line") == name_of(ReferralLine::any) ? ReferralLine::any
                                                                                  : ReferralLine::moderate},
              .learner = weights.text("learner"),
              .threshold = weights.number("threshold"),
              .provisional = weights.number("provisional") != 0,
              .least_quality = weights.number("least_quality")};
  std::vector<std::string>& columns = model.task.extractor.columns;
  while (static_cast<float>(columns.size()) < weights.number("columns"))
    columns.push_back(weights.text(fmt::format("column.{}", columns.size())));
  if (weights.has("start.threshold")) model.task.start = StartingModel::load(weights, "start");
  if (!model.learner.empty()) {
    model.preparation = Preparation::load(weights);
    model.classifier = learner_named(model.learner).load(weights);
  } else {
    model.preparation.dust = Dust::load(weights);
  }
  if (!model.can_score()) return model;
  if (columns.empty()) throw Error("it names no columns");
  std::ignore = model.score(Rows(columns.size(), 1));  // throws unless the parts fit
  return model;
}

}  // namespace

std::string serialise(const Model& model) {
  const Task& task = model.task;
  Weights weights;
  weights.put_text("extractor", task.extractor.name);
  weights.put("columns", static_cast<float>(task.extractor.columns.size()));
  for (std::size_t j = 0; j < task.extractor.columns.size(); ++j)
    weights.put_text(fmt::format("column.{}", j), task.extractor.columns[j]);
  weights.put_text("line", name_of(task.line));
  weights.put_text("learner", model.learner);
  weights.put("threshold", model.threshold);
  weights.put("provisional", model.provisional ? 1.F : 0.F);
  weights.put("least_quality", model.least_quality);
  if (task.start) task.start->save(weights, "start");
  if (model.classifier) {
    model.preparation.save(weights);
    model.classifier->save(weights);
  } else {
    model.preparation.dust.save(weights);
  }
  const std::string body = weights.serialise();
  return fmt::format("{}{}{}{}", kMark, kFormat, checksum(body), body);
}

Model parse_model(std::string_view bytes, const std::filesystem::path& source) {
  if (!bytes.starts_with(kMark))
    throw Error("{}: this is not a model. Make one with \"saccade export STUDY --model\".", source.string());
  const std::string_view body = bytes.substr(std::min(bytes.size(), kChecksumAt + kChecksumDigits));
  if (!body.empty() && !bytes.substr(kMark.size()).starts_with(kFormat))
    throw Error("{}: this model is from a newer version of Saccade. Upgrade to use it.", source.string());
  if (body.empty() || bytes.substr(kChecksumAt, kChecksumDigits) != checksum(body))
    throw Error("{}: the model is damaged or cut short.", source.string());
  try {
    return model_in(Weights::parse(body));
  } catch (const std::exception& fault) {
    throw Error("{}: the model cannot be used: {}", source.string(), fault.what());
  }
}

Model read_model(const std::filesystem::path& path) {
  if (study_format(path)) throw Error("{}: this is a study, not a model. Use --study.", path.string());
  std::error_code fault;
  const auto size = std::filesystem::file_size(path, fault);
  if (fault) throw Error("{}: {}.", path.string(), fault.message());
  return parse_model(size > CsvReader::kMaxBytes ? "" : read_file(path), path);
}

std::string hash_of(const Model& model) { return serialise(model).substr(kChecksumAt, kChecksumDigits); }

}  // namespace saccade
