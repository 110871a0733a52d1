// All that a new extractor takes, besides its name in the list. This one gives a picture's mean colour.

#include "extract/describer.h"
#include "extract/extractor.h"

namespace saccade {

const Extractor& toy_extractor() {
  const auto profile = [](const std::string& family, Source source) {
    const Question ripeness{
        "ripeness", {{"Green", {}}, {"Turning", {}}, {"Ripe", {"ripe"}}}, {{"any", "ripening fruit"}}, true};
    return Profile{.extractor = family + "1",
                   .columns = {"red", "green", "blue"},
                   .family = family,
                   .source = source,
                   .detectors = "toy",
                   .case_noun = "fruit",
                   .description = "fruit",
                   .questions = {ripeness}};
  };
  static const Extractor extractor(
      {profile("toy-stills-", Source::stills), profile("toy-frames-", Source::frames)});
  return extractor;
}

std::unique_ptr<Describer> toy_describer() {
  struct MeanColour : Describer {
    Described describe(const Picture& picture, const Wanted& /*wanted*/) override {
      std::array<float, 3> mean{};
      for (std::size_t i = 0; i < picture.rgb.size(); ++i)
        mean[i % 3] +=
            static_cast<float>(picture.rgb[i]) / static_cast<float>(picture.width * picture.height);
      return {{.status = Status::ok, .evidence = std::string(bytes_of(mean))}};
    }
  };
  return std::make_unique<MeanColour>();
}

}  // namespace saccade
