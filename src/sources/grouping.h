#pragma once

#include <span>

#include "cases/case.h"

namespace saccade {

/// A photograph that no manifest places in an exam.
struct LoosePhoto {
  std::filesystem::path root;  ///< The folder that was given, or the file's own.
  std::filesystem::path relative;
};

struct Grouping {
  std::vector<Case> exams;
  std::vector<std::size_t> first_photos;  ///< For each exam, the index of its first photograph.
  std::size_t by_study = 0;               ///< Exams of several photographs joined by their DICOM study.
  std::size_t by_name = 0;                ///< Other exams of several photographs.
};

/// Joins photographs of one DICOM study, and those in one folder whose names differ only in an eye suffix;
/// never those of two patients or studies. A DICOM study's id is its patient's, with a hash of the issuer,
/// patient and study. Any other exam's is its first photograph's relative path without extension or suffix.
/// Where exams would share that, they keep as much of the path as tells them apart.
/// Unless they are `of_eyes`, names join nothing.
[[nodiscard]] Grouping group_into_exams(std::span<const LoosePhoto> photos, bool of_eyes = true);

/// Data sets sort photographs into a folder for each class, which parts a patient's eyes. Exams of one eye
/// each, in folders side by side and with one name but for the eye, get one group if they have no patient.
void group_parted_eyes(std::span<Case> exams);

}  // namespace saccade
