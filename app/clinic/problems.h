#pragma once

#include <map>
#include <mutex>

#include "base/json.h"
#include "base/notice.h"

namespace saccade {

/// The log of a running server, for any thread. It also keeps what is wrong just now, for the page to show.
class Problems : public Observer {
 public:
  explicit Problems(Observer& log) : log_(log) {}

  void step(std::string_view words) override;
  /// It is shown for an hour.
  void notice(const Notice& notice) override;
  /// It is shown until `about` is cleared, and logged unless it is what was last said of that.
  void report(const std::string& about, const std::string& text);
  void clear(const std::string& about);

  /// The newest first.
  [[nodiscard]] Json listed();

 private:
  struct Problem {
    std::string text;
    std::time_t since;
    bool passes;
  };
  void keep(const std::string& about, Problem problem);

  Observer& log_;
  std::mutex mutex_;
  std::map<std::string, Problem> open_;
};

}  // namespace saccade
