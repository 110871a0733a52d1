#include <fmt/core.h>
#include <xxhash.h>

#include <CLI/CLI.hpp>
#include <chrono>

#include "base/files.h"
#include "media/decode/process_setup.h"
#include "train/job.h"
#include "train/model_folder.h"

namespace saccade {
namespace {

struct Stage {
  const char* name;
  Files (*train)(const Job&);
};

constexpr std::array kStages{Stage{"vessels", train_vessels},
                             Stage{"landmarks", train_landmarks},
                             Stage{"quality", train_quality},
                             Stage{"sieves", train_sieves},
                             Stage{"lesions", train_lesions},

                             Stage{"classic-vessels", train_classic_vessels},
                             Stage{"classic-disc", train_classic_disc},
                             Stage{"classic-lesions", train_classic_lesions},
                             Stage{"classic-exam", train_classic_exam}};

struct TrainOptions {
  std::filesystem::path data;
  std::filesystem::path output;
  std::uint64_t seed = 1;
  double effort = 1;
  std::vector<std::string> stages;
};

void train(const TrainOptions& options) {
  const TrainingData data = load_training_data(options.data);
  const ModelFiles models = model_folder(options.output);
  for (const Stage& stage : kStages) {
    if (std::ranges::count(options.stages, stage.name) == 0) continue;
    fmt::print(stderr, "Training {}\n", stage.name);
    const auto start = std::chrono::steady_clock::now();
    // Each stage has its own seed, so that training it alone gives the same file.
    const std::uint64_t seed = XXH64(stage.name, std::strlen(stage.name), options.seed);
    for (const auto& [name, bytes] : stage.train({data, models, seed, options.effort}))
      write_file(options.output / name, bytes);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    fmt::print(stderr, "Wrote {} after {:.0f} s\n", stage.name, spent.count());
  }
}

int run(int argc, char** argv) {
  TrainOptions options;
  for (const Stage& stage : kStages) options.stages.emplace_back(stage.name);
  CLI::App app("Trains Saccade's shipped fundus models.");
  app.add_option("DATA", options.data, "Folder that holds hrf, idrid-graded and idrid-lesions")
      ->required()
      ->check(CLI::ExistingDirectory);
  app.add_option("-o,--output", options.output, "Folder for the models")->required();
  app.add_option("--seed", options.seed)->capture_default_str();
  app.add_option("--effort", options.effort, "Scales the numbers of views and steps")
      ->check(CLI::Range(0.001, 100.0))
      ->capture_default_str();
  app.add_option("--stages", options.stages, "Train only these; earlier ones are read from the output folder")
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector(options.stages)));
  CLI11_PARSE(app, argc, argv);
  prepare_for_pictures();
  train(options);
  return 0;
}

}  // namespace
}  // namespace saccade

int main(int argc, char** argv) {
  try {
    return saccade::run(argc, argv);
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "saccade-train: %s\n", fault.what());
    return 2;
  }
}
