#include "study/removal.h"

#include <set>

#include "study/training/models.h"

namespace saccade {
namespace {

std::vector<std::int64_t> cases_named(Store& store, std::span<const std::string> names) {
  std::set<std::int64_t> numbers;
  std::vector<std::string> faults;
  for (const std::string& name : names) {
    const std::vector<ExamRecord> exams = store.exams.of_patient(name);
    for (const ExamRecord& exam : exams) numbers.insert(exam.case_number);
    if (const auto number = store.cases.number_of(name)) {
      numbers.insert(*number);
      continue;
    }
    const std::vector<StoredFrame> frames = store.media.frames(name);
    if (frames.empty() && exams.empty())
      faults.push_back(fmt::format(R"({}: there is no case "{}".)", store.path().string(), name));
    for (const StoredFrame& frame : frames) numbers.insert(frame.case_number);
  }
  if (!faults.empty()) throw Errors(std::move(faults), "Nothing was removed.");
  return {numbers.begin(), numbers.end()};
}

}  // namespace

std::size_t remove_cases(Store& store, std::span<const std::string> names) {
  std::vector<std::int64_t> numbers;
  std::vector<Photo> photos;
  store.write([&] {
    numbers = cases_named(store, names);
    std::set<std::string> groups;
    std::int64_t earliest = INT64_MAX;
    const bool reserve_unseen =
        store.settings.kept_their_lots();  // or new settings have drawn it since a model saw it
    for (const std::int64_t number : numbers) {
      if (!reserve_unseen || !store.groups.is_reserved(number)) earliest = std::min(earliest, number);
      std::ranges::move(store.media.photos(number), std::back_inserter(photos));
      groups.insert(store.cases.origin(number).group);
    }
    store.cases.erase(numbers);
    // A group may bear the name of a removed patient whose picture another case repeated.
    for (const std::string& group : groups) store.groups.rename_if_orphaned(group);
    store.media.tidy_videos();
    erase_models_since(store, earliest);
    update_model(store);
  });
  for (const Photo& photo : photos) {
    if (store.media.is_kept(photo) && store.media.cases_with_file(photo.file_hash).empty())
      remove(photo.path);
  }
  if (store.sweep()) return numbers.size();
  throw Error(
      "{}: the cases are erased, but the file could not be rewritten, so it may hold traces. Make room for "
      "two copies of it, and run \"saccade status\".",
      store.path().string());
}

}  // namespace saccade
