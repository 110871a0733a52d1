#pragma once

#include <filesystem>

#include "jobs/worker.h"
#include "study/store/store.h"

namespace saccade {

// A result for the patient's record: one page, as a PDF, as DICOM and within a FHIR R4 DiagnosticReport.

/// All that it takes from the study, so that the study is free while the page is drawn.
struct RecordJob {
  PictureJob job;
  std::vector<Photo> photos;  ///< Of its panels.
  std::string stem;           ///< Of its files' names.

  RecordJob(Store& store, const IssuedResult& result);
};

struct Record {
  std::string pdf;
  std::string dicom;
  std::string fhir;
};

/// Throws Error if the page cannot be drawn. A photograph that is gone leaves its place empty.
[[nodiscard]] Record draw_record(RecordJob job, Worker& worker);

/// Its three files, each whole and on the disk before the next. The JSON comes last.
void write_record(const Record& record, const std::filesystem::path& folder, const std::string& stem);

/// Issues what is due, and writes each exam's current result.
void export_results(Store& store, const std::filesystem::path& folder, const Context& context);

}  // namespace saccade
