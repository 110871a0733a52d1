#include "app/clinic/problems.h"

#include "base/text.h"

namespace saccade {

void Problems::step(std::string_view words) {
  const std::scoped_lock lock(mutex_);
  log_.step(words);
}

void Problems::notice(const Notice& notice) { keep(notice.text, {notice.text, std::time(nullptr), true}); }
void Problems::report(const std::string& about, const std::string& text) {
  keep(about, {text, std::time(nullptr), false});
}

void Problems::keep(const std::string& about, Problem problem) {
  constexpr std::size_t kMostKept = 200;
  const std::scoped_lock lock(mutex_);
  if (!problem.passes && open_.contains(about) && open_[about].text == problem.text) return;
  log_.step(fmt::format("{} {}", timestamp(), problem.text));
  open_[about] = std::move(problem);
  if (open_.size() > kMostKept)
    open_.erase(std::ranges::min_element(
        open_, {}, [](const auto& one) { return std::pair(!one.second.passes, one.second.since); }));
}

void Problems::clear(const std::string& about) {
  const std::scoped_lock lock(mutex_);
  open_.erase(about);
}

Json Problems::listed() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(open_, [](const auto& one) {
    return one.second.passes && std::time(nullptr) - one.second.since > 3600;
  });
  std::multimap<std::time_t, std::string, std::greater<>> by_time;
  for (const auto& [about, problem] : open_) by_time.emplace(problem.since, problem.text);
  Json texts = Json::array();
  for (const auto& [since, text] : by_time) texts.push_back(text);
  return texts;
}

}  // namespace saccade
