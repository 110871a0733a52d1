#include "app/worker/record.h"

#include "app/worker/record_dicom.h"
#include "app/worker/record_pdf.h"

namespace saccade {

Reply answer_record(const PictureJob& job, const std::function<Reply(const PictureJob&)>& describe) {
  try {
    const Json record = Json::parse(job.wanted.record);
    std::vector<std::string> pictures;
    for (const Json& panel : record.at("panels")) {
      Reply reply =
          describe({panel.at("path"), {.calibration = job.wanted.calibration, .report_picture = true}});
      pictures.push_back(reply.items.empty() ? "" : reply.items[0].pictures["report"]);
    }
    Described made;
    made.pictures["dcm"] = encapsulated_pdf(record, made.pictures["pdf"] = record_pdf(record, pictures));
    return {{made}};
  } catch (const std::exception& fault) {
    return {.fault = fault.what()};
  }
}

}  // namespace saccade
