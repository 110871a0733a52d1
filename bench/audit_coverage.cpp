// How often the audit's intervals cover the truth. Usage: audit-coverage STUDY RUNS, where the study's graded
// cases are the population.

#include <tbb/parallel_for.h>

#include <algorithm>

#include "extract/catalogue.h"
#include "study/store/cases.h"
#include "tests/support/simulated_audit.h"

namespace saccade {
namespace {

void report(const char* name, std::optional<Interval> Performance::*figure,
            std::span<const SimulatedAudit> runs) {
  double covered = 0;
  double measured = 0;
  double width = 0;
  double truth = 0;
  for (const SimulatedAudit& run : runs) {
    const std::optional<Interval>& interval = run.audit.figures.*figure;
    if (!interval) continue;
    measured += 1;
    covered += covers(interval, run.truth.*figure) ? 1 : 0;
    width += interval->high - interval->low;
    truth += (run.truth.*figure)->estimate;
  }
  fmt::print("  {}: covered in {:.1f}% of {}, mean width {:.3f}, mean true value {:.3f}\n", name,
             100 * covered / measured, measured, width / measured, truth / measured);
}

void run(const std::string& path, std::size_t count) {
  Store source(path, extractor_catalogue());
  const Profile profile = source.profile().value();
  std::vector<Case> population;
  source.cases.for_each([&](StoredCase one) { population.push_back(std::move(one.record)); });
  std::vector<SimulatedAudit> runs(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t seed) {
    runs[seed] = simulate_audit(population, profile, {}, seed, fmt::format("{}.{}", path, seed));
  });
  report("sensitivity", &Performance::sensitivity, runs);
  report("specificity", &Performance::specificity, runs);
  report("AUC", &Performance::auc, runs);
  fmt::print("  shown in {}\n",
             std::ranges::count(runs, Proof::shown, [](const auto& one) { return one.audit.proof; }));
}

}  // namespace
}  // namespace saccade

int main(int argc, char** argv) try {
  if (argc != 3) throw saccade::Error("Usage: audit-coverage STUDY RUNS");
  saccade::run(argv[1], std::stoul(argv[2]));
} catch (const std::exception& fault) {
  std::fprintf(stderr, "%s\n", fault.what());
  return 2;
}
