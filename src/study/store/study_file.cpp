#include "study/store/study_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <cstring>

#include "base/files.h"
#include "study/store/database.h"
#include "study/store/migration.h"
#include "study/store/schema.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// SQLite would make it readable by all. Its journal takes its permissions.
void create_private(const fs::path& path) {
  const int created = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (created < 0 && errno != EEXIST)
    throw Error("{}: cannot create the study: {}.", path.string(), std::strerror(errno));
  if (created >= 0) close(created);
}

/// Nothing for an empty file.
std::optional<std::uint32_t> checked_format(const fs::path& path) {
  std::error_code fault;
  if (!fs::exists(path, fault))
    throw Error("{}: there is no such study. \"saccade add\" makes one.", path.string());
  if (access(path.c_str(), R_OK) != 0) throw Error("{}: {}.", path.string(), std::strerror(errno));
  const bool empty = fs::file_size(path, fault) == 0;
  const std::optional<std::uint32_t> format = study_format(path);
  if (!empty && !format) throw Error("{}: this is not a study. It was left as it is.", path.string());
  if (format > kStudyFormat) {
    throw Error(
        "{}: this study is from a newer version of Saccade (format {}; this one reads {}). Upgrade to open "
        "it. It was left as it is.",
        path.string(), *format, kStudyFormat);
  }
  return format;
}

std::string schema() {
  return fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", kStudyMark, kStudyFormat,
                     kStudySchema);
}

void copy_into(Database& copy, const fs::path& file) {
  copy.script("PRAGMA journal_mode = MEMORY");  // a copy that is cut short is thrown away
  copy.execute("ATTACH ? AS old", file);
  copy.read([&] {  // a write transaction would ask for the old file's lock too
    copy.script(schema());
    copy_format_1(copy);
  });
  copy.script("DETACH old");
}

/// Returns false if another command came first.
bool upgrade(const fs::path& path, const fs::path& file) {
  // Waiting on the study's own lock would not do: that stays with the file that is replaced.
  const File folder(std::fopen(file.parent_path().c_str(), "re"));
  if (folder) flock(fileno(folder.get()), LOCK_EX);
  if (study_format(file) == kStudyFormat) return false;

  const fs::path draft = file.parent_path() / fmt::format(".{}.upgrade", file.filename().string());
  fs::remove(draft);  // of a run that was killed
  try {
    create_private(draft);
    Database old(path, file);
    old.script("BEGIN IMMEDIATE");  // keeps an older program from writing meanwhile
    Database copy(path, draft);
    copy_into(copy, file);
    struct stat was {};
    stat(file.c_str(), &was);
    if (chown(draft.c_str(), was.st_uid, was.st_gid) != 0) std::ignore = chown(draft.c_str(), -1, was.st_gid);
    fs::permissions(draft, static_cast<fs::perms>(was.st_mode) & fs::perms::mask);
    fs::rename(draft, file);
  } catch (const std::exception& fault) {
    fs::remove(draft);
    throw Errors({fault.what()},
                 "The study is of an older format, and upgrading it needs room for a copy beside it. It was "
                 "left as it is.");
  }
  if (folder) fsync(fileno(folder.get()));
  return true;
}

}  // namespace

StudyFile open_study_file(const fs::path& path, IfMissing if_missing) {
  if (if_missing == IfMissing::create) {
    make_private_folder(path.parent_path());
    create_private(path);
  }
  const bool is_old = checked_format(path) == 1U;
  const fs::path file =
      fs::canonical(path);  // SQLite would take a name such as ":memory:" for an instruction
  if (is_old && (access(file.c_str(), W_OK) != 0 || access(file.parent_path().c_str(), W_OK) != 0)) {
    auto copy = std::make_shared<Database>(path, "");
    copy_into(*copy, file);
    copy->script("PRAGMA query_only = ON");
    return {copy};
  }
  const bool upgraded = is_old && upgrade(path, file);
  auto database = std::make_shared<Database>(path, file);
  const auto is_new = [&] { return database->value("PRAGMA user_version") == 0; };
  if (is_new()) {
    database->write([&] {  // another command may have come first
      if (is_new())
        database->script(schema() + "INSERT INTO study DEFAULT VALUES; INSERT INTO questions DEFAULT VALUES");
    });
  }
  return {database, upgraded};
}

}  // namespace saccade
