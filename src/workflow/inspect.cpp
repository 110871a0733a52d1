#include "workflow/inspect.h"

#include "base/files.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "jobs/worker.h"

namespace saccade {

std::vector<std::string> inspect(const InspectOptions& options, const Context& context) {
  if (lower_case(options.output.extension().string()) != ".png")
    throw Error("{}: the picture is a PNG, so its name must end in .png.", options.output.string());
  const Profile profile = profiles_for(options.detectors).front();
  const Described result =
      photograph_in(Worker(context, service_for(profile))
                        .run({options.photo, {.sheet = true, .masks = !options.masks.empty()}}));
  const Extractor& extractor = listing_of(profile.extractor).extractor;
  const Description found =
      extractor.judged_together({Photo{.description = result.description}})[0].description;
  if (found.status == Status::unreadable)
    throw Error("{}: unreadable: {}.", options.photo.string(), found.reason);

  const auto path_of = [&](const std::string& name) {
    return name == "sheet" ? options.output : options.masks / (name + ".png");
  };
  for (const auto& picture : result.pictures)
    refuse_to_overwrite(path_of(picture.first), {&options.photo, 1});
  for (const auto& [name, bytes] : result.pictures) write_file(path_of(name), bytes);
  if (found.evidence.empty() && !options.masks.empty())
    context.observer.notice({"skipped", fmt::format("There are no masks, since there is {}.", found.reason)});

  Remarks remarks = extractor.remarks(found);
  remarks.details.insert(
      remarks.details.begin(),
      fmt::format("quality: {:.2f}, {}", remarks.quality,
                  found.status == Status::ok ? "gradable" : "ungradable: " + found.reason));
  return remarks.details;
}

}  // namespace saccade
