#pragma once

#include <span>

#include "core/table/files.h"
#include "imaging/analyse/exam.h"

namespace saccade {

/// photos.csv: what a clinic needs to know which shots to retake.
void write_photos_table(const std::filesystem::path& path, std::span<const Exam> exams);

/// findings.csv, written as the photographs finish, since it is too large to hold.
class FindingsTable {
 public:
  explicit FindingsTable(const std::filesystem::path& path);

  void add(const Photo& photo, std::span<const Finding> findings);
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
};

}  // namespace saccade
