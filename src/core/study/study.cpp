#include "core/study/study.h"

#include "core/study/database.h"

namespace saccade {
namespace {

std::string text_of(Study& study, const char* sql) {
  std::string text;
  study.read([&] {
    if (auto& row = study.database().query(sql); row.executeStep()) text = row.getColumn(0).getString();
  });
  return text;
}

}  // namespace

Study::Study(const std::filesystem::path& path, TaskFinder find_task, IfMissing if_missing)
    : path_(path),
      find_task_(std::move(find_task)),
      database_(std::make_unique<Database>(path, if_missing)) {}

Study::~Study() = default;

void Study::read(const std::function<void()>& action) { database_->transact(Access::read, action); }
void Study::write(const std::function<void()>& action) { database_->transact(Access::write, action); }

std::string Study::identity() { return text_of(*this, "SELECT identity FROM study"); }

std::string Study::revision() {
  return text_of(*this,
                 "SELECT json_array(outdatings, pinned, pinned_threshold, (SELECT count(*) FROM cases), "
                 "(SELECT total(seq) FROM sqlite_sequence), (SELECT max(number) FROM settings), "
                 "(SELECT max(number) FROM models), (SELECT count(*) FROM sample)) FROM study");
}

Settings Study::settings(std::optional<std::int64_t> number) {
  Settings settings;
  read([&] {
    auto& row = database_->query(
        "SELECT learner, strategy, scaling, sensitivity, seed, detectors, line, audit_share, cost, gamma, "
        "linear, balanced, bootstraps, bootstrap_size, double_share FROM settings "
        "WHERE number = coalesce(?, (SELECT max(number) FROM settings))",
        number);
    if (!row.executeStep()) return;
    settings = {{row.getColumn(0).getString(), row.getColumn(1).getString(),
                 static_cast<ScalingKind>(row.getColumn(2).getInt()), row.getColumn(3).getDouble(),
                 static_cast<std::uint64_t>(row.getColumn(4).getInt64())},
                row.getColumn(5).getString(),
                static_cast<ReferralLine>(row.getColumn(6).getInt()),
                row.getColumn(7).getDouble(),
                row.getColumn(14).getDouble()};
    settings.method.svm = {static_cast<float>(row.getColumn(8).getDouble()),
                           static_cast<float>(row.getColumn(9).getDouble()),
                           row.getColumn(10).getInt() != 0,
                           row.getColumn(11).getInt() != 0,
                           row.getColumn(12).getUInt(),
                           row.getColumn(13).getUInt()};
  });
  return settings;
}

void Study::store(const Settings& settings) {
  const Method& method = settings.method;
  const SvmChoices& svm = method.svm;
  write([&] {
    database_->execute("INSERT INTO settings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       method.learner, method.strategy, method.scaling, method.sensitivity, method.seed,
                       settings.detectors, settings.line, settings.audit_share, svm.cost, svm.gamma,
                       svm.linear, svm.balanced, svm.bootstraps, svm.bootstrap_size, settings.double_share);
  });
}

std::optional<Extractor> Study::extractor() {
  std::optional<Extractor> extractor;
  read([&] {
    auto& name = database_->query("SELECT extractor FROM study WHERE extractor NOT NULL");
    if (!name.executeStep()) return;
    extractor = {name.getColumn(0).getString(), {}};
    for (auto& row = database_->query("SELECT name FROM columns ORDER BY position"); row.executeStep();)
      extractor->columns.push_back(row.getColumn(0).getString());
  });
  return extractor;
}

void Study::store(const Extractor& extractor) {
  write([&] {
    database_->execute("UPDATE study SET extractor = ?", extractor.name);
    database_->execute("DELETE FROM columns");
    for (const std::string& name : extractor.columns)
      database_->execute("INSERT INTO columns VALUES (NULL, ?)", name);
  });
}

Task Study::task(ReferralLine line) {
  const std::optional<Extractor> own = extractor();
  if (!own) throw Error("{}: the study has no cases yet. Add some with \"saccade add\".", path_.string());
  return find_task_(*own, line);
}

}  // namespace saccade
