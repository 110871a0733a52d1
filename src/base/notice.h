#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace saccade {

/// Something that the user should know of, though the job went on.
struct Notice {
  std::string kind;  ///< For programs: "unreadable", "drift", and the others in docs/commands.md.
  std::string text;
};

/// Hears how a job goes, on the thread that asked for it. To stop the job, throw.
class Observer {
 public:
  virtual ~Observer() = default;

  /// What was found or done, in a sentence.
  virtual void step(std::string_view /*words*/) {}
  virtual void notice(const Notice& /*notice*/) {}
  /// `total` is 0 if it is not known. An empty label ends the count.
  virtual void progress(std::string_view /*label*/, std::size_t /*done*/, std::size_t /*total*/) {}

  /// One notice for each of the first ten.
  template <typename Item, typename Describe>
  void notice_each(const std::string& kind, const std::vector<Item>& items, Describe describe) {
    constexpr std::size_t kMost = 10;
    for (std::size_t i = 0; i < std::min(items.size(), kMost); ++i) notice({kind, describe(items[i])});
    if (items.size() > kMost)
      notice({kind, "... and " + std::to_string(items.size() - kMost) + " more like that."});
  }
};

/// Keeps the notices, and passes everything on.
class NoticeLog : public Observer {
 public:
  explicit NoticeLog(Observer& next) : next_(next) {}

  void step(std::string_view words) override { next_.step(words); }
  void notice(const Notice& notice) override { next_.notice(notices.emplace_back(notice)); }
  void progress(std::string_view label, std::size_t done, std::size_t total) override {
    next_.progress(label, done, total);
  }

  std::vector<Notice> notices;

 private:
  Observer& next_;
};

}  // namespace saccade
