// Saccade's SVM beside LIBSVM, in one process, with the same data, settings, tolerance and cache:
// standardised features, cost 1 and gamma 1/d. Usage: svm-bench [--own] PART... where PART is a labelled
// table, "dense:ROWS", or "corrections:TABLE".

#include <sys/resource.h>
#include <tbb/global_control.h>

#include <chrono>
#include <numeric>

#include "learn/learners/svm/sigmoid.h"
#include "learn/learners/svm/svm.h"
#include "research/experiment/split.h"
#include "tests/support/libsvm_peer.h"

namespace saccade {
namespace {

template <typename Action>
double seconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The median of up to nine, or of as many as fit in three seconds.
template <typename Action>
double typical_seconds(Action action) {
  std::vector<double> times;
  while (times.size() < 9 && std::accumulate(times.begin(), times.end(), 0.0) < 3)
    times.push_back(seconds_for(action));
  return median(times);
}

/// Two unit Gaussians in 100 dimensions, 2.5 apart; a tenth are positive.
Labelled dense_set(std::size_t count) {
  Random random(1);
  Labelled cases{Rows(100, count)};
  for (std::size_t i = 0; i < count; ++i) {
    cases.suspect.push_back(random.chance(0.1F));
    for (float& value : cases.features[i]) value = random.normal() + (cases.suspect[i] ? 0.25F : 0);
  }
  return cases;
}

SolverOptions options_for(const Rows& rows) { return {{1 / static_cast<float>(rows.width())}}; }

IncrementalSvm trained(const Labelled& cases, std::size_t count) {
  IncrementalSvm svm(cases.features.width(), options_for(cases.features));
  for (std::size_t i = 0; i < count; ++i) svm.add(cases.features[i], cases.suspect[i], 1);
  svm.solve();
  return svm;
}

template <typename Action>
void on_one_and_two_threads(Action action) {
  for (const int threads : {1, 2}) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    action(threads);
  }
}

void alone(const std::string& name, const Labelled& cases) {
  std::size_t held = 0;
  const double seconds =
      typical_seconds([&] { held = trained(cases, cases.size()).function().cases_held(); });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("{}: {:.4f} s, {} support vectors, {} MB\n", name, seconds, held, usage.ru_maxrss / 1000);
}

void beside_libsvm(const std::string& name, const Labelled& cases) {
  LibsvmPeer peer(cases, options_for(cases.features).kernel);
  const double training = typical_seconds([&] { peer.train(); });
  // LIBSVM would take minutes to score all of the dense set.
  const std::size_t scored =
      std::min<std::size_t>(cases.size(), cases.features.width() > 50 ? 10'000 : cases.size());
  std::vector<double> theirs, ours;
  const double scoring = typical_seconds([&] { theirs = peer.decisions(scored); });
  const IncrementalSvm svm = trained(cases, cases.size());
  const DecisionFunction function = svm.function();
  const Rows rows(cases.features.width(), {cases.features.values().begin(),
                                           cases.features.values().begin() +
                                               static_cast<std::ptrdiff_t>(scored * cases.features.width())});
  fmt::print("{}: LIBSVM trains in {:.3f} s and scores {} in {:.3f} s; {} support vectors\n", name, training,
             scored, scoring, function.cases_held());
  on_one_and_two_threads([&](int threads) {
    const double own_training =
        typical_seconds([&] { std::ignore = trained(cases, cases.size()).function(); });
    const double own_scoring = typical_seconds([&] { ours = function(rows); });
    fmt::print(
        "  threads {}: training {:.4f} s, {:.0f} times faster; scoring {:.4f} s, {:.0f} times faster\n",
        threads, own_training, training / own_training, own_scoring, scoring / own_scoring);
  });
  fmt::print("  dual objective off by {:.1e}; {:.3f}% of decisions equal\n",
             std::abs(svm.dual_objective() / peer.dual_objective() - 1),
             100 * share_of_equal_signs(ours, theirs));
}

/// From a change to a calibrated model, on 40,000 cases. LIBSVM's time has no calibration in it.
void corrections(const Labelled& all) {
  constexpr std::size_t kCases = 40'000;
  constexpr std::size_t kBatch = kCases / 50;
  std::vector<std::uint32_t> first(kCases);
  std::iota(first.begin(), first.end(), 0);
  LibsvmPeer peer(all.at(first), options_for(all.features).kernel);
  const double retraining = typical_seconds([&] { peer.train(); });
  fmt::print("corrections: LIBSVM retrains in {:.3f} s\n", retraining);
  const IncrementalSvm start = trained(all, kCases);
  on_one_and_two_threads([&](int threads) {
    IncrementalSvm svm = start;
    std::vector<float> held_out, labels(all.suspect.begin(), all.suspect.end()), weights(all.size(), 1);
    for (std::size_t i = 0; i < kCases; ++i) held_out.push_back(static_cast<float>(svm.decision(i)));
    const auto finish = [&] {
      svm.solve();
      return std::pair(svm.function(), Sigmoid::fit(held_out, labels, weights));
    };
    Random random(1);
    std::vector<double> singles, batches;
    for (int round = 0; round < 51; ++round) {
      const std::size_t i = random.below(kCases);
      labels[i] = 1 - labels[i];
      singles.push_back(seconds_for([&] {
        svm.relabel(i, labels[i] > 0, 1);
        finish();
      }));
    }
    for (std::size_t from = kCases; from + kBatch <= all.size(); from += kBatch) {
      svm = start;
      held_out.resize(kCases);
      labels.assign(all.suspect.begin(), all.suspect.begin() + kCases);
      batches.push_back(seconds_for([&] {
        Rows rows(all.features.width());
        for (std::size_t i = from; i < from + kBatch; ++i) {
          rows.append(all.features[i]);
          labels.push_back(all.suspect[i] ? 1 : 0);
        }
        for (const double decision : svm.function()(rows)) held_out.push_back(static_cast<float>(decision));
        for (std::size_t i = from; i < from + kBatch; ++i) svm.add(all.features[i], all.suspect[i], 1);
        finish();
      }));
    }
    fmt::print(
        "  threads {}: one flipped label {:.2f} ms, {:.0f} times faster; {} new cases {:.2f} ms, {:.0f} "
        "times faster\n",
        threads, 1000 * median(singles), retraining / median(singles), kBatch, 1000 * median(batches),
        retraining / median(batches));
  });
}

void run(std::span<char*> words) {
  bool own = false;
  for (const std::string part : words) {
    const std::string after_colon = part.substr(part.find(':') + 1);
    if (part == "--own") {
      own = true;
    } else if (part.starts_with("corrections:")) {
      corrections(standardised_table(after_colon));
    } else {
      (own ? alone : beside_libsvm)(
          std::filesystem::path(part).filename(),
          part.starts_with("dense:") ? dense_set(std::stoul(after_colon)) : standardised_table(part));
    }
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace saccade

int main(int argc, char** argv) {
  try {
    saccade::run(std::span(argv, argc).subspan(1));
    return 0;
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 2;
  }
}
