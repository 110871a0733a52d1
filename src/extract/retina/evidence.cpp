#include "extract/retina/evidence.h"
#include "base/json.h"

namespace saccade {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LesionTally, count, sum, sum_of_squares, area_load, counts, areas, best)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Mark, probability, x, y, diffuse, macular)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PhotoEvidence, quality, resolution, lesions, marks,
                                                soft_exudate, macular_exudate, red_odds, red_look, eye,
                                                macula, disc, steps, embedding)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RetinaEvidence, evidence, lesions, types)

RetinaEvidence RetinaEvidence::parse(std::string_view bytes) { return nlohmann::json::from_cbor(bytes); }

std::string RetinaEvidence::serialise() const { return cbor_of(*this); }

}  // namespace saccade
