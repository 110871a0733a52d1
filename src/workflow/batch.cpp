#include "workflow/batch.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cases/findings.h"
#include "extract/catalogue.h"
#include "media/format.h"
#include "workflow/encoders.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t kMost = 12;
  return fmt::format("{}{}", fmt::join(names.first(std::min(kMost, names.size())), ", "),
                     names.size() > kMost ? ", ..." : "");
}

void tell_of_table(const Inputs& inputs, Observer& observer) {
  const std::vector<std::string>& columns = inputs.profile.columns;
  observer.step(fmt::format("Found {} with {}: {}.", counted(inputs.cases.size(), "case"),
                            counted(columns.size(), "feature"), listed(columns)));
  if (!inputs.unused_columns.empty())
    observer.notice({"skipped", fmt::format("Not used as features: {}.", listed(inputs.unused_columns))});
  if (const std::size_t lacking =
          inputs.cases.size() - std::ranges::count(inputs.cases, Status::ok, &Case::status);
      lacking > 0)
    observer.notice({"missing", fmt::format("Values are missing in {}; such cases are always referred.",
                                            counted(lacking, "case"))});
}

Inputs read_inputs(const Batch& batch, const std::vector<Profile>& accepted, std::string_view line,
                   const Asked& asked) {
  InputReader reader(extractor_catalogue(), accepted, line);
  reader.asked = asked;
  reader.options = batch.tables;
  reader.labels_from_folders = batch.labels_from_folders;
  return gather_inputs(batch.paths, std::move(reader), batch.frames);
}

/// For labels that turned out to be these classes. A later table may bring more.
Inputs read_as_classes(const Batch& batch, const std::vector<Profile>& accepted, std::string_view line,
                       std::vector<std::string> classes) {
  for (const fs::path& path : batch.paths) {
    Batch alone = batch;
    alone.paths = {path};
    try {
      if (batch.paths.size() > 1 && !is_picture(path) && !is_video(path))
        (void)read_inputs(alone, accepted, line, {});
    } catch (const UnknownLabel& label) {
      std::ranges::copy(label.classes, std::back_inserter(classes));
    } catch (const Error&) {  // it is told below, if it is a fault beside the others too
      continue;
    }
  }
  classes = checked_findings(classes);
  Inputs inputs = read_inputs(batch, accepted, line,
                              {batch.finding.empty() ? classes[0] : keyword(batch.finding), classes});
  inputs.classes = std::move(classes);
  if (inputs.profile.question().by_level)
    throw Error(
        R"({}: its labels are classes ({}), and not grades of retinopathy. For pictures that are no retinas, )"
        R"(start with "saccade set STUDY --encoder mobilenet".)",
        batch.paths[0].string(), listed(inputs.classes));
  return inputs;
}

void tell_of_exams(const Inputs& inputs, Observer& observer) {
  if (inputs.photo_count() == 0)
    return observer.step(fmt::format(
        "Found {}.",
        counted(inputs.cases.size(), inputs.profile.encoder.empty() ? inputs.profile.case_noun : "case")));
  observer.step(fmt::format("Found {} with {}.", counted(inputs.cases.size(), inputs.profile.case_noun),
                            counted(inputs.photo_count(), "photograph")));
  if (inputs.joined_by_study > 0)
    observer.step(fmt::format("Joined {} by DICOM study.", counted(inputs.joined_by_study, "exam")));
  if (inputs.joined_by_name > 0)
    observer.step(fmt::format("Joined {} by file names that differ only in an eye suffix.",
                              counted(inputs.joined_by_name, "exam")));
}

}  // namespace

std::vector<Profile> profiles_for(const Batch& batch, const Context& context) {
  if (!batch.detectors.empty() && !batch.encoder.empty())
    throw Error("give --detectors or --encoder, and not both.");
  return profiles_for(batch.detectors, encoder_named(batch.encoder, context));
}

Inputs gather(const Batch& batch, const std::vector<Profile>& accepted, std::string_view line,
              Observer& observer, const Asked& asked) {
  Inputs inputs;
  try {
    inputs = read_inputs(batch, accepted, line, asked);
  } catch (const UnknownLabel& label) {
    if (!asked.name.empty() || label.classes.empty()) throw;
    inputs = read_as_classes(batch, accepted, line, label.classes);
  }
  const Profile& profile = inputs.profile;
  if (!inputs.videos.empty() && !has_detectors(profile)) {
    throw Error(R"({}: this version describes frames as "{}", but "{}" is needed here.)",
                inputs.videos.front().path.string(), listing_of(profile.extractor).profile.extractor,
                profile.extractor);
  }
  observer.notice_each("skipped", inputs.skipped, [&](const fs::path& path) {
    return fmt::format("Skipped {}: not a {}.", path.string(),
                       profile.source == Source::frames ? "video" : "photograph");
  });
  observer.notice_each("skipped", inputs.other_objects, [](const OtherObject& other) {
    return fmt::format("Skipped {}: it is {}.", other.path.string(), other.kind);
  });
  for (const std::string& remark : inputs.remarks) observer.step(remark);
  if (profile.source == Source::rows) tell_of_table(inputs, observer);
  if (profile.source == Source::stills) tell_of_exams(inputs, observer);
  if (profile.source == Source::frames)
    observer.step(fmt::format("Found {}.", inputs.videos.empty() ? counted(inputs.cases.size(), "frame")
                                                                 : counted(inputs.videos.size(), "video")));
  return inputs;
}

void tell_repeats(const Repeats& repeats, Observer& observer) {
  observer.notice_each("repeat", repeats, [](const auto& ids) {
    return fmt::format(R"(Exams "{}" and "{}" hold the same picture, so they share a group.)", ids.first,
                       ids.second);
  });
}

void analyse(Inputs& inputs, const Context& context, const Wanted& wanted, Journal* journal,
             const std::function<void(const Photo&, const Described&)>& on_photo) {
  Pipeline pipeline(context, inputs.profile, wanted, journal);
  ForeignPictures foreign(inputs);
  const auto see = [&](const Photo& photo, const Described& described) {
    if (const std::string message = foreign.see(photo); !message.empty())
      context.observer.notice({"encoder", message});
    if (on_photo) on_photo(photo, described);
  };
  if (inputs.photo_count() > 0) pipeline.analyse(inputs.cases, {}, see);
  tell_repeats(group_repeated_pictures(inputs.cases), context.observer);
  pipeline.analyse(inputs.videos, [&](std::vector<Case> frames) {
    std::ranges::move(frames, std::back_inserter(inputs.cases));
  });
  if (pipeline.resumed > 0)
    context.observer.step(
        fmt::format("Took {} from an interrupted run.",
                    counted(pipeline.resumed, inputs.videos.empty() ? "photograph" : "video")));
}

Inputs features(const Batch& batch, const fs::path& output, const Context& context) {
  Inputs inputs = gather(batch, profiles_for(batch, context), "", context.observer);
  if (output.empty()) {
    analyse(inputs, context);
    return inputs;
  }
  refuse_to_overwrite(output, batch.paths);
  refuse_to_overwrite(output, inputs.files());
  check_writable(output);
  Journal journal(output.parent_path() / fmt::format(".{}.saccade-journal", output.filename().string()),
                  service_for(inputs.profile));
  analyse(inputs, context, {}, &journal);
  FeatureWriter file(output, inputs.profile);
  for (const Case& one : inputs.cases) file.add(one);
  file.commit();
  journal.finish();
  context.observer.step(fmt::format("Wrote {} to {}.", counted(inputs.cases.size(), "row"), output.string()));
  return inputs;
}

}  // namespace saccade
