#include "imaging/analyse/analyse_photo.h"
#include "imaging/retina/shipped.h"

int main(int /*argc*/, char** argv) {
  saccade::Detectors detectors(saccade::DetectorSet::standard, saccade::shipped_weights);
  for (const saccade::Finding& found :
       saccade::analyse_photo({argv[1], {.findings = true}}, detectors).findings)
    fmt::print("{} at {:.0f}, {:.0f}\n", found.kind, found.x, found.y);
}
