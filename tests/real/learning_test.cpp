// Floors under the figures in docs/learning.md.

#include <algorithm>
#include <numeric>

#include "tests/real/features.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

class RealLearning : public WithRealData {
 protected:
  void experiment(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"experiment", "active", "--methods", "saccade", "-o", scratch / "out"});
    const Finished run = run_saccade(arguments);
    ASSERT_EQ(run.status, 0) << run.err;
    runs = read_records(scratch / "out/runs.csv");
  }

  /// Over the runs, at this number of grades.
  [[nodiscard]] std::vector<double> column(const std::string& name, const std::string& size = "100") const {
    std::vector<double> values;
    for (const Record& run : runs) {
      if (run.at("size") == size && !run.at(name).empty()) values.push_back(std::stod(run.at(name)));
    }
    return values;
  }

  [[nodiscard]] double mean(const std::string& name, const std::string& size = "100") const {
    const std::vector<double> values = column(name, size);
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }

  void expect_a_good_stop(double most_grades) const {
    EXPECT_GE(column("stop_size").size(), column("auc").size() * 9 / 10);
    EXPECT_LT(mean("stop_size"), most_grades);
    EXPECT_GT(mean("stop_auc"), mean("whole_pool_auc") - 0.02);
  }

  Scratch scratch;
  std::vector<Record> runs;
};

TEST_F(RealLearning, RareClassesOfTables) {
  for (const auto& [table, floor] : {std::pair("mammography.csv", 0.92), std::pair("annthyroid.csv", 0.98)}) {
    experiment({real_data() / "tables" / table, "--sizes", "100,600"});
    EXPECT_GE(mean("auc"), floor) << table;
    expect_a_good_stop(600);
  }
}

TEST_F(RealLearning, NewClinicFromAHundredGrades) {
  const fs::path manifest = real_data() / "odir/exams.csv";
  const fs::path features = real_features("odir/exams.csv");
  for (const auto& [prevalence, least_specificity] : {std::pair("0.4", 0.4), std::pair("0.056", 0.3)}) {
    experiment({features, "--grades", manifest, "--prevalence", prevalence, "--runs", "100", "--sizes",
                "10,30,100,280"});
    const double shipped = std::stod(read_records(scratch / "out/results.csv").at(1).at("auc"));
    for (const char* size : {"10", "30", "100"}) EXPECT_GT(mean("auc", size), shipped - 0.01);
    EXPECT_GT(mean("auc"), mean("whole_pool_auc") - 0.025);
    EXPECT_NEAR(mean("sensitivity"), 0.915, 0.045);
    EXPECT_GE(std::ranges::count_if(column("sensitivity"), [](double value) { return value >= 0.8; }), 90);
    EXPECT_GE(mean("specificity"), least_specificity);
    expect_a_good_stop(300);
    experiment({features, "--grades", manifest, "--prevalence", prevalence, "--runs", "100", "--sizes", "100",
                "--sensitivity", "0.8"});
    EXPECT_NEAR(mean("sensitivity"), 0.825, 0.055);
  }
}

}  // namespace
}  // namespace saccade
