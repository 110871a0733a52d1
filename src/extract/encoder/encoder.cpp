#include "extract/encoder/encoder.h"

#include <charconv>

#include "base/hash.h"
#include "cases/feature_table.h"
#include "extract/extractor.h"
#include "extract/questions.h"
#include "mobilenet_weights.h"

namespace saccade {
namespace {

/// Raise the number when a change alters the features of a picture.
constexpr std::string_view kOwnNetwork = "onnx-1-";
constexpr std::size_t kMapChannels = 960, kTextures = 624;

Profile encoded(Source source, std::string_view encoder, std::string_view version, std::size_t width) {
  const bool frames = source == Source::frames;
  const std::string name = fmt::format("{}-{}{}", frames ? "frames" : "stills", encoder, version);
  Profile profile{.extractor = name,
                  .family = name,
                  .source = source,
                  .encoder = std::string(encoder),
                  .case_noun = frames ? "frame" : "case",
                  .description = frames ? "video frames" : "pictures",
                  .questions = {any_finding()},
                  .learner = frames ? "svm" : "kernel-logistic",
                  .strategy = "typical"};
  if (frames) profile.neighbours = {2.F / 3, 1.F / 3};
  // By the network's features, another patient lies about as far off as another organ.
  if (frames && encoder == kMobilenet) profile.telling_columns = kColourFeatures;
  for (std::size_t j = 1; j <= kColourFeatures && encoder == kMobilenet; ++j)
    profile.columns.push_back(fmt::format("colour_{}", j));
  for (std::size_t j = 1; j <= width; ++j) profile.columns.push_back(fmt::format("embedding_{}", j));
  return profile;
}

class EncoderExtractor : public Extractor {
 public:
  /// The textures help with stills. In video they tell more of the camera than of what it sees.
  explicit EncoderExtractor(const std::string& version)
      : Extractor({encoded(Source::stills, kMobilenet, version, kMapChannels + kTextures),
                   encoded(Source::frames, kMobilenet, version, kMapChannels)}) {}

  [[nodiscard]] std::optional<Profile> unlisted_profile(std::string_view extractor) const override {
    const bool frames = extractor.starts_with("frames-");
    const std::string_view encoder = extractor.substr(extractor.find('-') + 1);
    if ((!frames && !extractor.starts_with("stills-")) || !encoder.starts_with(kOwnNetwork))
      return std::nullopt;
    std::size_t width = 0;
    std::from_chars(encoder.begin() + kOwnNetwork.size(), encoder.end(), width);
    if (width == 0 || width > kMostColumns) return std::nullopt;
    return encoded(frames ? Source::frames : Source::stills, encoder, "", width);
  }
};

}  // namespace

std::string network_name(std::size_t width, const std::string& file_hash) {
  return fmt::format("{}{}-{}", kOwnNetwork, width, file_hash.substr(0, 16));
}

void require_network(const Profile& profile) {
  if (profile.encoder == kMobilenet && !kHasMobilenet)
    throw Error(
        R"(this build lacks the weights of the encoder "mobilenet". Build it with them, or take "texture".)");
  if (!profile.encoder.starts_with(kOwnNetwork)) return;
  if (profile.network.empty())
    throw Error("these features come from the network {}. Give its file with --encoder.", profile.encoder);
  if (network_name(profile.columns.size(), hash_of_file(profile.network)) != profile.encoder)
    throw Error("{}: the network {} is no longer there. Give its file with --encoder.",
                profile.network.string(), profile.encoder);
}

const Extractor& encoder_extractor() {
  static const EncoderExtractor extractor(fmt::format("-1-{}", kMobilenetHash));
  return extractor;
}

}  // namespace saccade
