#include "app/report/photo_tables.h"

#include "core/table/csv_writer.h"

namespace saccade {

void write_photos_table(const std::filesystem::path& path, std::span<const Exam> exams) {
  OutputFile file(path);
  file.write(csv_line({"image", "exam", "eye", "quality", "status", "reason"}));
  for (const Exam& exam : exams) {
    for (const Photo& photo : exam.photos) {
      const PhotoSummary& summary = photo.summary;
      const float quality = summary.evidence ? summary.evidence->quality : 0;
      const std::string status(name_of(summary.status));
      file.write(
          csv_line({photo.name, exam.record.id, std::string(name_of(photo.eye)),
                    summary.status == Status::unreadable ? "" : fmt::format("{}", quality), status,
                    summary.status == Status::ok ? "" : fmt::format("{}: {}", status, summary.reason)}));
    }
  }
  file.commit();
}

FindingsTable::FindingsTable(const std::filesystem::path& path) : file_(path) {
  file_.write(csv_line({"image", "kind", "x", "y", "area", "probability", "type"}));
}

void FindingsTable::add(const Photo& photo, std::span<const Finding> findings) {
  for (const Finding& finding : findings) {
    file_.write(csv_line({photo.name, finding.kind, fmt::format("{:.1f}", finding.x),
                          fmt::format("{:.1f}", finding.y), fmt::format("{:.1f}", finding.area),
                          fmt::format("{}", finding.probability), finding.type}));
  }
}

}  // namespace saccade
