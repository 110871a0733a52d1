#include <saccade/saccade.h>

#include <cstdio>

int main() {
  const std::vector<float> rows{0, 1, 2, 3, 7, 8, 9, 10}, later{1.5F, 8.5F};
  saccade::IncrementalModel model;
  model.learn({rows, 1}, {false, false, false, false, true, true, true, true});
  for (const double score : model.probabilities({later, 1})) std::puts(score > 0.5 ? "suspect" : "normal");
}
