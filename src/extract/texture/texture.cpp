#include "extract/extractor.h"
#include "extract/questions.h"
#include "extract/texture/columns.h"

namespace saccade {

std::vector<std::string> texture_columns() {
  std::vector<std::string> names;
  const auto add = [&](std::string_view name, std::string_view kind, std::size_t number) {
    names.push_back(fmt::format("{}{}_{}", name, kind, number));
  };
  const auto add_bins = [&](std::string_view name, std::size_t bins) {
    for (std::size_t bin = 0; bin < bins; ++bin) add(name, "", bin);
  };
  add_bins("hue", 16);
  add_bins("value", 8);
  add_bins("saturation_by_value", 16);
  for (const char* measure : {"red", "green", "blue", "yellow", "saturation", "value"}) {
    for (const std::size_t percent : kColourPercentiles) {
      add(measure, "_p", percent);
      if (percent != 50) add(measure, "_relative_p", percent);
    }
  }
  for (const std::size_t percent : {50, 90, 98}) add("red_over_green", "_p", percent);
  for (const int radius : {1, 2, 4}) {
    if (radius < 4) add_bins(fmt::format("faint_pattern{}", radius), 10);
    for (const char* kind : {"", "pale_", "bold_", "saturation_"})
      add_bins(fmt::format("{}pattern{}", kind, radius), 10);
  }
  for (const char* measure : {"gradient", "bright_ridge", "dark_ridge", "contrast", "detail"}) {
    for (const std::size_t percent : kTexturePercentiles) add(measure, "_p", percent);
    add(measure, "_relative_p", 98);
  }
  return names;
}

const Extractor& texture_extractor() {
  // Raise the name's number when a change alters the features of a frame.
  static const Extractor extractor({{.extractor = "video-1",
                                     .columns = texture_columns(),
                                     .family = "video-",
                                     .source = Source::frames,
                                     .encoder = "texture",
                                     .case_noun = "frame",
                                     .description = "video frames",
                                     .questions = {any_finding()},
                                     .learner = "svm"},
                                    {.extractor = "stills-texture-1",
                                     .columns = texture_columns(),
                                     .family = "stills-texture-1",
                                     .source = Source::stills,
                                     .encoder = "texture",
                                     .description = "pictures",
                                     .questions = {any_finding()},
                                     .strategy = "typical"}});
  return extractor;
}

}  // namespace saccade
