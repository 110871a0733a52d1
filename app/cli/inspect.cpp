#include "app/cli/batch.h"
#include "app/cli/terminal.h"
#include "core/table/files.h"
#include "core/table/text.h"

namespace saccade {

ExitStatus inspect(const InspectOptions& options) {
  if (lower_case(options.output.extension().string()) != ".png") {
    throw Error("{}: the picture is a PNG, so its name must end in .png.", options.output.string());
  }
  const PhotoResult result = Worker(own_worker(options.detectors))
                                 .analyse({options.photo, {.sheet = true, .masks = !options.masks.empty()}});
  const PhotoSummary& summary = result.summary;
  if (summary.status == Status::unreadable)
    throw Error("{}: unreadable: {}.", options.photo.string(), summary.reason);

  const auto path_of = [&](const std::string& name) {
    return name == "sheet" ? options.output : options.masks / (name + ".png");
  };
  for (const auto& picture : result.pictures)
    refuse_to_overwrite(path_of(picture.first), {&options.photo, 1});
  for (const auto& [name, bytes] : result.pictures) write_file(path_of(name), bytes);

  fmt::print("quality: {:.2f}, {}\n", summary.evidence ? summary.evidence->quality : 0.F,
             summary.status == Status::ok ? "gradable" : "ungradable: " + summary.reason);
  if (summary.evidence) {
    for (const LesionKind kind : kLesionKinds)
      fmt::print("{} lesions: {}\n", kLesionNames[kind], summary.lesions[kind]);
    for (std::size_t type = 1; type < kLesionTypes && options.detectors == DetectorSet::standard; ++type)
      fmt::print("{}s: {}\n", name_of(static_cast<LesionType>(type)), summary.types[type]);
  } else if (!options.masks.empty()) {
    say("There are no masks, since there is no field of view.");
  }
  return kDone;
}

}  // namespace saccade
