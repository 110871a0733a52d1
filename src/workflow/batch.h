#pragma once

#include "cases/repeats.h"
#include "cases/table_options.h"
#include "jobs/pipeline.h"
#include "sources/inputs.h"

namespace saccade {

// The steps that the workflows which analyse inputs share, with what they tell the user.

struct Batch {
  std::vector<std::filesystem::path> paths;
  bool frames = false;  ///< A folder of pictures is a video.
  // An empty name stands for the default.
  std::string detectors;
  std::string refer_at;
  std::string encoder;
  std::string finding;
  TableOptions tables;
  bool labels_from_folders = false;
};

/// Those that the batch's own options allow.
[[nodiscard]] std::vector<Profile> profiles_for(const Batch& batch, const Context& context);

/// Gathers the inputs, and says how photographs were grouped and which files and columns were passed over.
/// Grades are read for the finding that is `asked`. If none is and the labels are classes, they are read for
/// the batch's finding, else for the first.
[[nodiscard]] Inputs gather(const Batch& batch, const std::vector<Profile>& accepted, std::string_view line,
                            Observer& observer, const Asked& asked = {});

void tell_repeats(const Repeats& repeats, Observer& observer);

/// Gives features to inputs that go into no study.
void analyse(Inputs& inputs, const Context& context, const Wanted& wanted = {}, Journal* journal = nullptr,
             const std::function<void(const Photo&, const Described&)>& on_photo = {});

/// Every case with its features. With an `output`, they are written there, and an interrupted run resumes.
Inputs features(const Batch& batch, const std::filesystem::path& output, const Context& context);

}  // namespace saccade
