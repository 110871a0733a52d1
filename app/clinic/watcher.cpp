#include "app/clinic/watcher.h"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "media/format.h"
#include "media/tags.h"
#include "sources/folder.h"

namespace saccade {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Another machine's writes to a shared folder raise no event.
constexpr auto kScanEvery = 10s;
/// A file that cannot be read, and has not changed for this long, is filed as unreadable.
constexpr auto kLongestPause = 60s;
constexpr std::size_t kShotsAtOnce = 8;

/// Programs copy under such names, and rename the file when it is whole.
bool is_temporary(const fs::path& file) {
  const std::string name = lower_case(file.filename().string());
  return name.starts_with('.') ||
         std::ranges::any_of(std::array{".tmp", ".part", ".partial", ".filepart", ".crdownload", "~"},
                             [&](const char* end) { return name.ends_with(end); });
}

}  // namespace

Watcher::Watcher(const fs::path& folder, const fs::path& study, Reception& reception, Problems& problems)
    : folder_(fs::canonical(folder)),
      store_(study, extractor_catalogue()),
      reception_(reception),
      problems_(problems),
      events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

Watcher::~Watcher() {
  thread_.request_stop();
  thread_.join();
  close(events_);
}

void Watcher::work(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      if (const Clock::time_point start = Clock::now(); start >= next_scan_) {
        scan(folder_);
        next_scan_ = Clock::now() + std::max<Clock::duration>(kScanEvery, 20 * (Clock::now() - start));
        problems_.clear("watch");
      }
      read_events(waiting_.empty() ? 200 : 0);
      take_some();
    } catch (const std::exception& fault) {
      problems_.report("watch", fmt::format("Photographs wait in the watched folder. {}", fault.what()));
      next_scan_ = {};
      std::this_thread::sleep_for(1s);
    }
  }
}

void Watcher::scan(const fs::path& folder) {
  if (const int watch = inotify_add_watch(events_, folder.c_str(), IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE);
      watch >= 0)
    watched_[watch] = folder;
  std::error_code fault;
  for (fs::directory_iterator entry(folder, fault); !fault && entry != fs::directory_iterator();
       entry.increment(fault)) {
    std::error_code gone;
    if (!entry->is_directory(gone) || entry->is_symlink(gone)) {
      if (shot_of(*entry)) waiting_.insert(*entry);
    } else if (!is_temporary(*entry)) {
      scan(*entry);
    }
  }
  if (!fault || (fault == std::errc::no_such_file_or_directory && folder != folder_))
    return problems_.clear(folder);
  problems_.report(folder, fmt::format("{} cannot be watched: {}.", folder.string(), fault.message()));
}

void Watcher::read_events(int milliseconds) {
  alignas(inotify_event) std::array<char, 1 << 14> buffer{};
  // The other eye is often just behind.
  for (pollfd ready{events_, POLLIN, 0}; waiting_.size() < kShotsAtOnce && poll(&ready, 1, milliseconds) > 0;
       milliseconds = 30) {
    const ssize_t size = read(events_, buffer.data(), buffer.size());
    for (ssize_t at = 0; at < size;) {
      const auto& event = *reinterpret_cast<const inotify_event*>(&buffer[at]);
      at += static_cast<ssize_t>(sizeof event + event.len);
      if ((event.mask & IN_Q_OVERFLOW) != 0) next_scan_ = {};
      if ((event.mask & IN_IGNORED) != 0) watched_.erase(event.wd);
      if (event.len == 0 || !watched_.contains(event.wd) || is_temporary(event.name)) continue;
      const fs::path path = watched_[event.wd] / event.name;
      if ((event.mask & IN_ISDIR) != 0) scan(path);
      if ((event.mask & (IN_ISDIR | IN_CREATE)) == 0) waiting_.insert(path);
    }
  }
}

std::optional<Shot> Watcher::shot_of(const fs::path& file) {
  struct stat about {};
  Shot shot{.name = file.lexically_relative(folder_)};
  if (is_temporary(file) || stat(file.c_str(), &about) != 0 || !S_ISREG(about.st_mode)) return std::nullopt;
  shot.time = about.st_mtime;
  shot.mark =
      hash_of(fmt::format("{} {} {}.{}", shot.name, about.st_size, about.st_mtime, about.st_mtim.tv_nsec)) |
      1U;
  const auto earlier = unfinished_.find(shot.name);
  const bool resting = earlier != unfinished_.end() && earlier->second.mark == shot.mark &&
                       Clock::now() - earlier->second.since < kLongestPause;
  if (resting || store_.exams.was_taken(shot.mark) || is_side_file(file)) return std::nullopt;
  return shot;
}

/// Every decoder notices a file that is cut short, so one that can be read is whole.
bool Watcher::is_ready(const Shot& shot) {
  const Description& found = shot.photo.description;
  const auto earlier = unfinished_.find(shot.name);
  if (found.status == Status::unreadable &&
      (earlier == unfinished_.end() || earlier->second.mark != shot.mark)) {
    unfinished_[shot.name] = {shot.mark, Clock::now()};
    problems_.report(
        shot.name,
        fmt::format("{} is not whole yet, or is damaged: {}. It is taken as soon as it can be read.",
                    shot.name, found.reason));
    return false;
  }
  unfinished_.erase(shot.name);
  problems_.clear(shot.name);
  if (found.status == Status::unreadable)
    problems_.notice({"unreadable", fmt::format("{} is filed as unreadable: {}.", shot.name, found.reason)});
  return true;
}

void Watcher::file(std::span<Shot> shots) {
  try {
    if (!shots.empty()) reception_.file(store_, shots, {}, problems_);
  } catch (const Misfiled& fault) {
    if (shots.size() == 1) return problems_.report(shots[0].name, fault.what());
    for (Shot& shot : shots) file({&shot, 1});
  }
}

void Watcher::take_some() {
  std::erase_if(unfinished_, [&](const auto& one) {
    const bool gone = !fs::exists(folder_ / one.first);
    if (gone) problems_.clear(one.first);
    return gone;
  });
  std::vector<Shot> shots;
  std::vector<std::string> contents;
  while (!waiting_.empty() && shots.size() < kShotsAtOnce) {
    const fs::path path = waiting_.extract(waiting_.begin()).value();
    std::optional<Shot> shot = shot_of(path);
    if (!shot) continue;
    if (const std::string kind = read_tags(path).other_kind; !kind.empty()) {
      problems_.step(fmt::format("Skipped {}: it is {}.", shot->name, kind));
      store_.exams.note_taken(shot->mark);
      continue;
    }
    try {
      if (fs::file_size(path) > kMaxPhotographBytes)
        throw Error("{}: the file is larger than 1 GiB.", shot->name);
      contents.push_back(read_file(path));
      shots.push_back(std::move(*shot));
    } catch (const std::exception& fault) {
      problems_.report(shot->name, fmt::format("A file cannot be taken. {}", fault.what()));
    }
  }
  reception_.examine(shots, {contents.begin(), contents.end()});
  std::vector<Shot> ready;
  std::ranges::copy_if(shots, std::back_inserter(ready), [&](const Shot& shot) { return is_ready(shot); });
  file(ready);
}

}  // namespace saccade
