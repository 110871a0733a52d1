#pragma once

#include <array>
#include <string>
#include <string_view>

// The plain words for what the detectors find. This header needs no image library.
namespace saccade {

/// Red: microaneurysms and haemorrhages. Bright: hard and soft exudates.
enum LesionKind { kRed, kBright };
inline constexpr std::array<LesionKind, 2> kLesionKinds{kRed, kBright};
constexpr std::array<std::string_view, 2> kLesionNames{"red", "bright"};

/// Each kind has a small, sharp type and a diffuse one. The classic detectors do not tell them apart.
enum class LesionType { unknown, microaneurysm, haemorrhage, hard_exudate, soft_exudate };

constexpr std::size_t kLesionTypes = 5;

constexpr LesionType type_of(LesionKind kind, bool diffuse) {
  return static_cast<LesionType>(1 + 2 * kind + (diffuse ? 1 : 0));
}
constexpr std::string_view name_of(LesionType type) {
  return std::array{"", "microaneurysm", "haemorrhage", "hard exudate",
                    "soft exudate"}[static_cast<std::size_t>(type)];
}

/// A compact description of a mark. From it a site's grades can learn which marks are that camera's
/// artefacts.
constexpr std::array<std::string_view, 12> kLookNames{"size",      "elongation", "raggedness", "in_red",
                                                      "in_blue",   "contrast",   "clarity",    "on_vessel",
                                                      "by_vessel", "from_disc",  "from_fovea", "from_rim"};
using Look = std::array<float, kLookNames.size()>;

/// The sign of its contrast in green.
constexpr float sign_of(LesionKind kind) { return kind == kRed ? -1 : 1; }

constexpr int kLeastFieldWidth = 320;  // pixels; below this a microaneurysm leaves no trace

/// What most keeps a photograph from being graded. The last four are found by rule and not learned.
enum class Flaw { none, blur, haze, dark, glare, field, not_retina, grey, false_colour, small, several };
constexpr int kLearnedFlaws = 7;
constexpr bool is_learned(Flaw flaw) { return static_cast<int>(flaw) < kLearnedFlaws; }
constexpr bool shows_retina(Flaw flaw) { return flaw < Flaw::not_retina; }

[[nodiscard]] std::string in_words(Flaw flaw);

struct Quality {
  float gradable = 0;                 ///< The probability that the photograph is good enough to grade.
  Flaw flaw = Flaw::not_retina;       ///< `none` exactly when it passes.
  Flaw likeliest = Flaw::not_retina;  ///< What it would fail by.
};

/// Whether a photograph shows it. If not, it is in the field but in shadow or glare, or it is out of the
/// field.
enum class Macula { shown, hidden, outside };

/// `first` are the default detectors of version 0.2, which the models and studies stored with it need. They
/// have no whole-eye network, and their lesion networks are those that `standard` starts from.
enum class DetectorSet { standard, first, classic };

/// "default" or "classic", as the command line spells them.
constexpr std::string_view name_of(DetectorSet set) {
  return set == DetectorSet::classic ? "classic" : "default";
}

}  // namespace saccade
