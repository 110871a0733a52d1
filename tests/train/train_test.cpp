#include "base/files.h"
#include "extract/pixels/network.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "train/fit_network.h"
#include "train/onnx_file.h"

namespace saccade {
namespace {

/// Noise, half of it with a bright spot somewhere.
Batch spots(Random& random) {
  Batch batch{{32, 2, 8, 8}, {}, {32, 1}};
  for (float& value : batch.input.values) value = random.normal(0.3F);
  for (int i = 0; i < 32; i += 2) {
    batch.input.plane(i, 1)[random.below(64)] += 4;
    batch.target.values[i] = 1;
  }
  return batch;
}

Fitted fit_spots() {
  return fit_network(
      {.name = "spots",
       .body = {{8, 4, 2, 1}, {8, 3, 1, 2, 2}, {.outputs = 1, .kernel = 4, .rectified = false}},
       .steps = 500,
       .rate = 0.01F},
      spots);
}

TEST(FitNetwork, LearnsAndItsOnnxFileRunsAsInLibtorch) {
  const Fitted fitted = fit_spots();
  Network network(convolutional_onnx(fitted.body));
  EXPECT_THAT(network.run(fitted.example_input).values,
              testing::Pointwise(testing::FloatNear(1e-3F), fitted.example_output.values));
  Random random(99);
  const Batch fresh = spots(random);
  const Tensor logits = network.run(fresh.input);
  int right = 0;
  for (int i = 0; i < logits.count; ++i)
    right += (logits.values[i] > 0) == (fresh.target.values[i] > 0) ? 1 : 0;
  EXPECT_GE(right, 30);
}

TEST(OnnxFile, ScalesRowsAndJoinsContextsAsWorkedByHand) {
  const Layer sum{{.outputs = 1, .rectified = false}, {1, 10}, {0.5F}};
  Network perceptron(perceptron_onnx({.centre = {1, 2}, .gain = {2, 3}}, {sum}));
  EXPECT_EQ(perceptron.run(Rows(2, std::vector{2.F, 4.F}))[0][0], 62.5F);

  Tensor patch(1, 1, 2, 2), context(1, 1);
  patch.values = {1, -2, 3, 4};
  context.values = {7};
  Network joined(patch_onnx({{{1}, {2}, {0}}, {{1, 2}, {1, 1, 1, 0}, {1}}}, {sum}, 1));
  EXPECT_THAT(joined.run_all({&patch, &context}).at(0).values, ElementsAre(79.5F));
}

using Trainer = WithRealData;

TEST_F(Trainer, RepeatsItsModelsFromItsSeed) {
  const Scratch scratch;
  for (const char* folder : {"a", "b"}) {
    const Finished run = run_program({SACCADE_TRAINER, real_data(), "-o", scratch / folder, "--effort", "0.1",
                                      "--stages", "vessels,landmarks"});
    ASSERT_EQ(run.status, 0) << run.err;
  }
  EXPECT_TRUE(read_file(scratch / "a/landmarks.onnx") == read_file(scratch / "b/landmarks.onnx"));
}

}  // namespace
}  // namespace saccade
