#pragma once

#include <array>
#include <string_view>

// The plain words for what the detectors find. This header needs no image library.
namespace saccade {

/// Red: microaneurysms and haemorrhages. Bright: hard and soft exudates.
enum LesionKind { kRed, kBright };
inline constexpr std::array<LesionKind, 2> kLesionKinds{kRed, kBright};
constexpr std::array<std::string_view, 2> kLesionNames{"red", "bright"};

/// The sign of its contrast in green.
constexpr float sign_of(LesionKind kind) { return kind == kRed ? -1 : 1; }

/// What most keeps a photograph from being graded. The last three are found by rule and not learned.
enum class Flaw { none, blur, haze, dark, glare, field, not_retina, grey, false_colour, small };
constexpr int kLearnedFlaws = 7;
constexpr bool shows_retina(Flaw flaw) { return flaw < Flaw::not_retina; }

struct Quality {
  float gradable = 0;            ///< The probability that the photograph is good enough to grade.
  Flaw flaw = Flaw::not_retina;  ///< `none` exactly when it passes.
};

enum class DetectorSet { standard, classic };
inline constexpr std::array kDetectorSets{DetectorSet::standard, DetectorSet::classic};

/// "default" or "classic", as the command line spells them.
constexpr std::string_view name_of(DetectorSet set) {
  return set == DetectorSet::classic ? "classic" : "default";
}

}  // namespace saccade
