#include "imaging/analyse/summary_bytes.h"

#include <nlohmann/json.hpp>

namespace saccade {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LesionTally, count, sum, sum_of_squares, area_load, counts, areas, best)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, probability, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PhotoEvidence, quality, resolution, lesions, marks,
                                                soft_exudate, macular_exudate, red_odds, red_look)

std::string serialise(const PhotoSummary& summary) {
  nlohmann::json fields{{"status", summary.status},
                        {"reason", summary.reason},
                        {"lesions", summary.lesions},
                        {"types", summary.types},
                        {"content", summary.content}};
  if (summary.evidence) fields["evidence"] = *summary.evidence;
  std::string bytes;
  nlohmann::json::to_cbor(fields, bytes);
  return bytes;
}

PhotoSummary parse_summary(std::string_view bytes) {
  const auto fields = nlohmann::json::from_cbor(bytes);
  PhotoSummary summary;
  fields.at("status").get_to(summary.status);
  fields.at("reason").get_to(summary.reason);
  fields.at("lesions").get_to(summary.lesions);
  summary.types = fields.value("types", summary.types);
  fields.at("content").get_to(summary.content);
  if (fields.contains("evidence")) summary.evidence = fields.at("evidence").get<PhotoEvidence>();
  return summary;
}

}  // namespace saccade
