#pragma once

#include "study/store/accounts.h"
#include "study/store/audits.h"
#include "study/store/cases.h"
#include "study/store/exams.h"
#include "study/store/grades.h"
#include "study/store/groups.h"
#include "study/store/holds.h"
#include "study/store/media.h"
#include "study/store/models.h"
#include "study/store/study_file.h"

namespace saccade {

/// A site's cases, features, grades and models, in one SQLite file. Its tables offer named operations, and
/// hold no rules. Each operation is one transaction, or part of the caller's.
class Store {
  StudyFile file_;
  Database& db_ = *file_.database;
  const Catalogue& catalogue_;
  bool chosen_ = false;

 public:
  Store(const std::filesystem::path& path, const Catalogue& catalogue, IfMissing if_missing = IfMissing::fail)
      : file_(open_study_file(path, if_missing)), catalogue_(catalogue) {}

  /// Other commands wait for a write, and see all of it or none. A read may not hold a write.
  void read(const std::function<void()>& action);
  void write(const std::function<void()>& action);

  [[nodiscard]] const std::filesystem::path& path() const;
  [[nodiscard]] bool was_upgraded() const { return file_.upgraded; }
  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  /// Random, and fixed when the study is made.
  [[nodiscard]] std::string identity();
  /// Changes whenever cases, grades, settings, models or the audit do.
  [[nodiscard]] std::string revision();

  /// Nothing until the first case has come.
  [[nodiscard]] std::optional<Profile> profile();
  /// Throws Error until then.
  [[nodiscard]] Profile required_profile();
  void set_profile(const Profile& profile);
  /// Empty until one is chosen.
  [[nodiscard]] Encoder encoder();
  void set_encoder(const Encoder& encoder);

  /// Empty if the study asks only its extractor's own question.
  [[nodiscard]] std::vector<std::string> findings();
  /// Adds those that are new. The very first takes over what the study has been asking.
  void name_findings(std::span<const std::string> names);
  /// From now on the tables are those of this finding, and not of the first. An empty name changes nothing.
  /// Throws Error if there is none of that name.
  void choose_finding(std::string_view name);
  /// Runs `action` for the one that was chosen, else for each question in turn.
  void for_each_finding(const std::function<void()>& action);
  /// For each, even so.
  void for_every_finding(const std::function<void()>& action);
  /// Throws Error if there are several and none was chosen. `what` is for only one.
  void require_one_finding(std::string_view what);
  [[nodiscard]] Asked asked();

  /// At the study's referral line.
  [[nodiscard]] Question question();
  [[nodiscard]] Task task(const Settings& at);

  /// If cases were removed, writes the file anew, since old copies of rows may lie in its unused space.
  /// Returns false if that failed.
  bool sweep();

  /// Writes the study as it is now into an empty file. Writers wait meanwhile.
  void copy_into(const std::filesystem::path& file);

  SettingsTable settings{db_};
  CaseTable cases{db_};
  GroupTable groups{db_};
  MediaTable media{db_};
  GradeTable grades{db_};
  HoldTable holds{db_};
  AuditTable audits{db_};
  ModelTable models{db_};
  ExamTable exams{db_};
  OversightTable oversight{db_};
  AccountTable accounts{db_};
};

}  // namespace saccade
