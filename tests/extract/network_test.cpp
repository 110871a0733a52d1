#include "extract/pixels/network.h"

#include "base/random.h"
#include "extract/retina/shipped.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

TEST(Network, IgnoresAnItemsCompany) {
  Random random(1);
  Tensor patches(5, 8, 24, 24), contexts(5, 8);
  for (Tensor* input : {&patches, &contexts}) {
    for (float& value : input->values) value = random.normal(0.3F);
  }
  Network network(shipped_file("red.onnx"));
  const Tensor all = network.run_all({&patches, &contexts}).at(0);
  ASSERT_EQ(all.values.size(), 15);

  Tensor patch(1, 8, 24, 24), context(1, 8);
  std::ranges::copy(patches.item(2), patch.values.begin());
  std::ranges::copy(contexts.item(2), context.values.begin());
  const std::vector<float> alone = network.run_all({&patch, &context}).at(0).values;
  EXPECT_THAT(alone,
              testing::Pointwise(testing::FloatNear(1e-4F), std::vector(&all.values[6], &all.values[9])));
  EXPECT_NE(alone[0], all.values[0]);
}

TEST(Network, RefusesWhatIsNoGraphAndInputOfAnotherShape) {
  EXPECT_THROW(Network("no graph"), std::exception);
  EXPECT_THROW(std::ignore = Network(shipped_file("quality.onnx")).run(Rows(3, 1)), std::exception);
}

}  // namespace
}  // namespace saccade
