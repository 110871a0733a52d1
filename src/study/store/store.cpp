#include "study/store/store.h"

#include "study/store/database.h"

namespace saccade {

void Store::read(const std::function<void()>& action) { db_.read(action); }
void Store::write(const std::function<void()>& action) { db_.write(action); }
const std::filesystem::path& Store::path() const { return db_.path(); }
std::string Store::identity() { return db_.value<std::string>("SELECT identity FROM study"); }

std::string Store::revision() {
  return db_.value<std::string>(
      "SELECT json_array(outdatings, pinned, pinned_threshold, (SELECT count(*) FROM cases), "
      "(SELECT total(seq) FROM sqlite_sequence), (SELECT max(number) FROM settings), "
      "(SELECT max(number) FROM models), (SELECT count(*) FROM sample)) FROM study");
}

std::optional<Profile> Store::profile() {
  std::optional<Profile> found;
  read([&] {
    if (const auto name = db_.value<std::optional<std::string>>("SELECT extractor FROM study"))
      found = catalogue_.task_of(*name, db_.list<std::string>("SELECT name FROM columns ORDER BY position"))
                  .profile;
  });
  return found;
}

void Store::set_profile(const Profile& profile) {
  write([&] {
    db_.execute("UPDATE study SET extractor = ?", profile.extractor);
    db_.execute("DELETE FROM columns");
    for (const std::string& name : profile.columns) db_.execute("INSERT INTO columns VALUES (NULL, ?)", name);
    for (const Question& one : profile.questions)
      db_.execute("INSERT OR IGNORE INTO questions VALUES (NULL, ?)", one.id);
  });
}

Question Store::question() {
  const auto name = db_.value<std::string>("SELECT coalesce(extractor, ?) FROM study", Profile::kTable);
  return catalogue_.task_of(name, {}, settings.get().refer_at).question;
}

Profile Store::required_profile() {
  if (std::optional<Profile> own = profile()) return std::move(*own);
  throw Error("{}: the study has no cases yet. Add some with \"saccade add\".", path().string());
}

bool Store::sweep() {
  const std::int64_t removals = db_.value("SELECT unswept FROM study");
  try {
    // A removal that came meanwhile has raised the count, and keeps it.
    if (removals > 0)
      db_.script(fmt::format("VACUUM; UPDATE study SET unswept = 0 WHERE unswept = {}", removals));
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace saccade
