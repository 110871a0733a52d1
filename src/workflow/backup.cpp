#include "workflow/backup.h"

#include <set>

#include "base/files.h"
#include "base/text.h"

namespace saccade {

void back_up(Store& store, const std::filesystem::path& file, Observer& observer) {
  namespace fs = std::filesystem;
  if (fs::exists(file) && (fs::equivalent(file, store.path()) || !study_format(file) ||
                           Store(file, store.catalogue()).identity() != store.identity()))
    throw Error("{}: this is no earlier backup of the study, and would be overwritten. Choose another file.",
                file.string());
  const fs::path draft = file.parent_path() / fmt::format(".{}.backup", file.filename().string());
  const fs::path folder = lasting_path(file) += ".photos";
  const auto place_of = [&](const std::string& hash) {
    return folder / store.media.kept_path(hash).lexically_relative(store.media.kept_folder());
  };
  fs::remove(draft);  // of a run that was killed
  std::set<fs::path> wanted;
  try {
    write_file(draft, "");
    store.copy_into(draft);
    for (const std::string& hash : Store(draft, store.catalogue()).media.kept_hashes()) {
      const fs::path copy = *wanted.insert(place_of(hash)).first;
      if (fs::exists(copy)) continue;
      write_file(copy, read_file(store.media.kept_path(hash)));
      sync_file(copy);
    }
    sync_file(draft);
    fs::rename(draft, file);
    sync_file(file);
  } catch (const std::exception& fault) {
    fs::remove(draft);
    throw Errors({fault.what()},
                 fmt::format("{}: no backup was made, and an earlier one is as it was.", file.string()));
  }
  // A patient who was removed leaves the backup too.
  constexpr std::size_t kHashDigits = 32;
  if (fs::exists(folder)) {
    for (const fs::path& old : std::vector<fs::path>(fs::recursive_directory_iterator(folder), {})) {
      if (old.filename().string().size() == kHashDigits && old == place_of(old.filename()) &&
          !wanted.contains(old))
        fs::remove(old);
    }
  }
  observer.step(fmt::format("Copied the study to {}, with {} that it keeps.", file.string(),
                            counted(wanted.size(), "photograph")));
}

}  // namespace saccade
