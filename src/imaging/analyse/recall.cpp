#include "imaging/analyse/recall.h"

#include <sys/stat.h>

#include "imaging/analyse/cluster.h"
#include "imaging/analyse/worker_pool.h"

namespace saccade {
namespace {

/// The time of the last change is one that no program can set back. Hashing would read every file again.
std::string key_of(const PhotoRequest& request) {
  struct stat file {};
  stat(request.path.c_str(), &file);
  return fmt::format("{} {} {} {}.{} {}", request.path.string(), file.st_ino, file.st_size,
                     file.st_ctim.tv_sec, file.st_ctim.tv_nsec, serialise(request.wanted));
}

void analyse(std::span<const PhotoRequest> requests, const PipelineOptions& options,
             const std::function<void(std::size_t, PhotoResult)>& deliver) {
  if (options.cluster)
    return analyse_on_cluster(requests, *options.cluster, options.version, options.worker, deliver);
  analyse_in_order(requests, options.worker, options.workers, deliver);
}

}  // namespace

void analyse_or_recall(std::span<const PhotoRequest> requests, const PipelineOptions& options,
                       const std::function<void(std::size_t, const PhotoResult&)>& deliver) {
  if (options.journal == nullptr) return analyse(requests, options, deliver);
  Journal& journal = *options.journal;
  std::vector<std::string> keys;  // taken first, so that a file which changes meanwhile is analysed again
  std::vector<PhotoRequest> waiting;
  for (const PhotoRequest& request : requests) {
    if (!journal.has(keys.emplace_back(key_of(request)))) waiting.push_back(request);
  }
  std::size_t next = 0;
  const auto deliver_recalled = [&] {
    for (; next < keys.size() && journal.has(keys[next]); ++next) {
      deliver(next, parse_result(journal.recall(keys[next])));
      journal.count_resumed();
    }
  };
  deliver_recalled();
  analyse(waiting, options, [&](std::size_t /*index*/, const PhotoResult& result) {
    // An unreadable file is tried again, since the cause may have passed.
    if (result.summary.status != Status::unreadable) journal.keep(keys[next], serialise(result));
    deliver(next++, result);
    deliver_recalled();
  });
}

}  // namespace saccade
