#include "study/store/settings.h"

#include "study/store/database.h"

namespace saccade {

Settings SettingsTable::get(std::optional<std::int64_t> number) const {
  const auto read = [](const Row& row) {
    const SvmChoices svm{row.get<float>("cost"),
                         row.get<float>("gamma"),
                         row.get<bool>("linear"),
                         row.get<bool>("balanced"),
                         row.get<std::size_t>("bootstraps"),
                         row.get<std::size_t>("bootstrap_size")};
    const Method method{row.text("learner"),
                        row.text("strategy"),
                        row.get<ScalingKind>("scaling"),
                        row.get<double>("sensitivity"),
                        row.get<std::uint64_t>("seed"),
                        svm};
    return Settings{method, row.text("detectors"), row.text("refer_at"), row.get<double>("audit_share"),
                    row.get<double>("double_share")};
  };
  return db.first(read, "SELECT * FROM settings WHERE number = ?", number ? *number : latest())
      .value_or(Settings());
}

void SettingsTable::put(const Settings& settings) const {
  const auto& [learner, strategy, scaling, sensitivity, seed, svm] = settings.method;
  db.execute("INSERT INTO settings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", learner,
             strategy, scaling, sensitivity, seed, settings.detectors, settings.refer_at,
             settings.audit_share, svm.cost, svm.gamma, svm.linear, svm.balanced, svm.bootstraps,
             svm.bootstrap_size, settings.double_share);
}

std::int64_t SettingsTable::latest() const { return db.value("SELECT max(number) FROM settings"); }

bool SettingsTable::kept_their_lots() const {
  return db.value("SELECT count(DISTINCT seed || ' ' || audit_share) FROM settings") == 1;
}

}  // namespace saccade
