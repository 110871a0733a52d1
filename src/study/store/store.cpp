#include "study/store/store.h"

#include <fmt/ranges.h>
#include "base/text.h"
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
      "(SELECT max(number) FROM models WHERE question = asked()), (SELECT count(*) FROM sample)) "
      "FROM study, questions WHERE number = asked()");
}

std::optional<Profile> Store::profile() {
  std::optional<Profile> found;
  read([&] {
    if (const auto name = db_.value<std::optional<std::string>>("SELECT extractor FROM study"))
      found = catalogue_.task_of(*name, db_.list<std::string>("SELECT name FROM columns ORDER BY position"))
                  .profile;
    if (found) found->network = encoder().network;
  });
  return found;
}

void Store::set_profile(const Profile& profile) {
  write([&] {
    db_.execute("UPDATE study SET extractor = ?", profile.extractor);
    db_.execute("DELETE FROM columns");
    for (const std::string& name : profile.columns) db_.execute("INSERT INTO columns VALUES (NULL, ?)", name);
  });
}

Encoder Store::encoder() {
  return db_
      .first(
          [](const Row& row) {
            return Encoder{row.text("encoder"), row.text("network")};
          },
          "SELECT * FROM study")
      .value();
}

void Store::set_encoder(const Encoder& encoder) {
  db_.execute("UPDATE study SET encoder = ?, network = ?", encoder.name, encoder.network);
}

std::vector<std::string> Store::findings() {
  return db_.list<std::string>("SELECT finding FROM questions WHERE finding NOT NULL ORDER BY number");
}

void Store::name_findings(std::span<const std::string> names) {
  write([&] {
    for (const std::string& name : names) {
      db_.execute("UPDATE questions SET finding = ?, stale = 2 WHERE finding IS NULL", name);
      db_.execute("INSERT OR IGNORE INTO questions (finding, stale) VALUES (?, 2)", name);
    }
  });
}

void Store::choose_finding(std::string_view name) {
  if (name.empty()) return;
  const std::int64_t number = db_.value("SELECT number FROM questions WHERE finding = ?", keyword(name));
  if (number == 0)
    throw Error(R"({}: there is no finding "{}". {})", path().string(), name,
                findings().empty() ? R"("saccade set --findings" names them.)"
                                   : fmt::format("There are {}.", fmt::join(findings(), ", ")));
  std::tie(db_.question, chosen_) = std::pair(number, true);
}

void Store::for_each_finding(const std::function<void()>& action) {
  chosen_ ? action() : for_every_finding(action);
}

void Store::for_every_finding(const std::function<void()>& action) {
  const std::unique_ptr<Database, std::function<void(Database*)>> restore(
      &db_, [before = db_.question](Database* db) { db->question = before; });
  for (const std::int64_t number : db_.list("SELECT number FROM questions ORDER BY 1")) {
    db_.question = number;
    action();
  }
}

void Store::require_one_finding(std::string_view what) {
  if (const Asked now = asked(); !now.alone)
    throw Error("{}: {} is for one finding. Give --finding with one of {}.", path().string(), what,
                fmt::join(now.all, ", "));
}

Asked Store::asked() {
  Asked now{db_.value<std::string>("SELECT finding FROM questions WHERE number = asked()")};
  now.all = findings();
  now.alone = chosen_ || now.all.size() <= 1;
  return now;
}

Task Store::task(const Settings& at) {
  const Profile own = required_profile();
  Task made = catalogue_.task_for(own, at.refer_at);
  made.profile.network = own.network;
  made.question = made.question.about(asked());
  return made;
}

Question Store::question() {
  const auto name = db_.value<std::string>("SELECT coalesce(extractor, ?) FROM study", Profile::kTable);
  return catalogue_.task_of(name, {}, settings.get().refer_at).question.about(asked());
}

Profile Store::required_profile() {
  if (std::optional<Profile> own = profile()) return std::move(*own);
  throw Error("{}: the study has no cases yet. Add some with \"saccade add\".", path().string());
}

void Store::copy_into(const std::filesystem::path& file) { db_.execute("VACUUM INTO ?", absolute(file)); }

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
