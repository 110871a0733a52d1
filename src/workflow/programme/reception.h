#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "base/files.h"
#include "jobs/worker.h"
#include "study/store/store.h"

namespace saccade {

/// A file on its way into a study.
struct Shot {
  std::string name;  ///< As it was sent, or relative to the watched folder.
  std::string eye;   ///< If its sender said.
  std::time_t time = 0;
  std::uint64_t mark = 0;  ///< Of a watched file, as ExamTable has them.

  // Reception::examine() fills these in.
  Photo photo;
  Case exam;                    ///< As the file alone tells it.
  std::shared_ptr<void> draft;  ///< Deletes the copy, unless that has been kept.
};

/// The files cannot be filed as they are.
class Misfiled : public Error {
  using Error::Error;
};

/// Takes photographs as they come, a few at a time, and files each under its visit. Its workers stay warm.
/// Any thread may examine shots.
class Reception {
 public:
  /// Only one may have a study. Throws Error otherwise.
  Reception(Store& store, const Context& context);

  /// Copies each one's bytes into the study's folder, and analyses them. Throws Error if the disk is full.
  void examine(std::span<Shot> shots, const std::vector<std::string_view>& contents);

  /// In one transaction, with their results. What is `given` holds over what the files say, but they must not
  /// name another patient. A file that the visit has is passed over. Returns the cases that they are in.
  std::vector<std::int64_t> file(Store& store, std::span<Shot> shots, const Visit& given,
                                 Observer& observer) const;

 private:
  struct Examiner {
    Examiner(const Context& context, const std::string& service) : worker(context, service) {}
    std::mutex busy;
    Worker worker;
  };

  void examine(Shot& shot, std::string_view bytes, Examiner& examiner);

  Profile profile_;
  std::filesystem::path drafts_;
  File lock_;
  std::deque<Examiner> examiners_;
  std::atomic<std::size_t> drafted_ = 0;
  std::atomic<std::size_t> turn_ = 0;
};

}  // namespace saccade
