#include <cstdio>

#include "core/model/growing_model.h"

int main() {
  const saccade::Rows rows(1, {0, 1, 2, 3, 7, 8, 9, 10});
  const auto model =
      saccade::GrowingModel({}).with_cases(rows, {false, false, false, false, true, true, true, true});
  for (const double score : model.probabilities({1, {1.5F, 8.5F}}))
    std::puts(score > 0.5 ? "suspect" : "normal");
}
