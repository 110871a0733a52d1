#include "app/report/result_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "base/files.h"
#include "workflow/run_record.h"

namespace saccade {
namespace fs = std::filesystem;

ResultFolder::ResultFolder(fs::path folder, std::span<const std::string_view> names)
    : folder_(std::move(folder)), names_(names.begin(), names.end()), drafts_(folder_ / ".saccade-draft") {
  if (folder_.empty()) throw Error("the output folder has no name.");
  make_private_folder(folder_);
  const bool is_ours = read_run_record(folder_ / names.back()) || fs::exists(draft(names.back()));
  for (const std::string_view name : names) {
    if (!fs::exists(folder_ / name) || (is_ours && !study_format(folder_ / name))) continue;
    throw Error("{}: this is not from an earlier run, and would be overwritten. Choose another folder.",
                (folder_ / name).string());
  }
  lock_ = open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw Error("{}: another run is writing here.", folder_.string());
  }
  fs::remove_all(drafts_);  // of a run that was killed
  make_private_folder(drafts_);
}

ResultFolder::~ResultFolder() {
  std::error_code ignored;
  fs::remove_all(drafts_, ignored);
  close(lock_);
}

void ResultFolder::publish() const {
  // After a power cut, a file that was renamed before it was written would be there but empty.
  for (const std::string_view name : names_) {
    if (const File file(std::fopen(draft(name).c_str(), "re")); file) fsync(fileno(file.get()));
  }
  fs::remove(folder_ / names_.back());
  for (const std::string_view name : names_) {
    fs::remove_all(folder_ / name);
    if (fs::exists(draft(name))) fs::rename(draft(name), folder_ / name);
  }
}

}  // namespace saccade
