#pragma once

#include "app/cli/commands.h"
#include "core/study/loop.h"

// What the commands on a study share.
namespace saccade {

/// With the shipped models at hand, and with features that are of this version if they can be.
[[nodiscard]] std::unique_ptr<Study> open_study(const std::filesystem::path& path,
                                                Study::IfMissing if_missing = Study::IfMissing::fail);

/// The name given, else that of the user's account.
[[nodiscard]] std::string grader_name(const std::string& given);

[[nodiscard]] Method with_options(const Method& method, const MethodOptions& options);

/// Says which model screens, and whether more grading is likely to help.
void say_where_it_stands(const StudyStatus& status);

}  // namespace saccade
