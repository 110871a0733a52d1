#pragma once

#include "cases/grade_sheet.h"
#include "study/overview.h"
#include "workflow/batch.h"
#include "workflow/method_options.h"

namespace saccade {

// What a user can ask of a study. Each throws Error when nothing was done.

/// In this version's format, and with features that are of this version if they can be.
[[nodiscard]] std::unique_ptr<Store> open_study(const std::filesystem::path& path, const Context& context,
                                                IfMissing if_missing = IfMissing::fail);

struct AddOptions {
  std::filesystem::path study;
  Batch batch;
  std::string grader;  ///< Of the grades that come along.
};

/// Makes the study if need be. Returns whether any case was unreadable, or was left out since the study has
/// its id for another.
bool add(const AddOptions& options, const Context& context);

struct SetOptions {
  std::filesystem::path study;
  MethodOptions method;
  std::string detectors;
  std::string refer_at;
  std::optional<double> audit_share;
  std::optional<double> double_share;
  std::optional<float> threshold;
  std::optional<std::string> pin;  ///< A model's number, "latest" or "none".
  std::string encoder;
  std::vector<std::string> findings;
  std::string finding;  ///< Whose model is pinned.
};

void set(const SetOptions& options, const Context& context);

/// A sheet to fill in: `case`, an empty `grade`, and the files to look at. A score would lead the grader.
[[nodiscard]] Cells next(Store& store, std::optional<std::size_t> count, bool for_audit, Observer& observer);
/// All of the grades or none. `read` gives those for one of the study's questions.
void teach(Store& store, const std::function<GradeSheet(const Question&)>& read, const std::string& grader,
           Observer& observer);
void remove(Store& store, std::span<const std::string> cases, Observer& observer);

struct ExportOptions {
  std::filesystem::path model;
  std::filesystem::path grades;
  std::filesystem::path features;
  std::filesystem::path scores;
  std::filesystem::path report;
  std::filesystem::path clips;  ///< A folder.

  bool operator==(const ExportOptions&) const = default;
};

void export_study(Store& store, const ExportOptions& options,
                  const std::function<std::string(const Overview&)>& render_report, const Context& context);

/// The log of each finding in turn.
[[nodiscard]] Cells grade_log_of(Store& store);

/// Each event's clip and key frame, and clips.csv, which lists them.
void export_clips(Store& store, const std::filesystem::path& folder, const Context& context);

// Their shared steps.

/// The name given, else that of the user's account.
[[nodiscard]] std::string grader_name(const std::string& given);
/// Does nothing if it is empty. Throws Error if the study's cases have another.
void choose_encoder(Store& store, const Encoder& encoder);

/// Says, for each finding, which model screens and whether more grading is likely to help.
void tell_where_it_stands(Store& store, Observer& observer);

}  // namespace saccade
