#include "jobs/messages.h"

#include "base/json.h"
#include "extract/catalogue.h"

namespace saccade {

// Texts may hold any bytes, since the library checks UTF-8 only when it writes JSON.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Wanted, calibration, findings, report_picture, sheet, masks, view_side,
                                   occlusions, network, clip_rate, record)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Occlusion, x, y, area, evidence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PictureJob, path, wanted, whole, frames, times, key_frame)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Description, status, reason, evidence, pixel_hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, x, y, area, probability, type, shown)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Described, description, findings, pictures, own_width, frame, seconds,
                                   occlusions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, items, read, last, fault, fatal)

PictureJob PictureJob::parse(std::string_view bytes) { return nlohmann::json::from_cbor(bytes); }
std::string PictureJob::serialise() const { return cbor_of(*this); }
Reply Reply::parse(std::string_view bytes) { return nlohmann::json::from_cbor(bytes); }
std::string Reply::serialise() const { return cbor_of(*this); }

std::string service_for(const Profile& profile) { return SACCADE_VERSION "/" + profile.extractor; }

std::string extractor_served(const std::string& service) {
  const Profile& own = listing_of(service.substr(service.find('/') + 1)).profile;
  if (service_for(own) == service) return own.extractor;
  throw Error("this is version {}, which cannot stand in for {}. Install the same version on every machine.",
              SACCADE_VERSION, service);
}

}  // namespace saccade
