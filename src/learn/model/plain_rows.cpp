#include "learn/model/plain_rows.h"

#include "base/hash.h"
#include "cases/feature_table.h"

namespace saccade {

void check_plain_rows(const Rows& rows, std::size_t width) {
  if (rows.size() == 0) throw Error("there are no rows, or no features.");
  if (rows.width() != width)
    throw Error("the rows have {} features, and the model has {}.", rows.width(), width);
  check_table_size("the array", rows.size(), width);
  if (std::ranges::any_of(rows.values(), [](float value) { return std::abs(value) > kLargestFeature; }))
    throw Error("a value is too large. The limit is {:g}.", kLargestFeature);
}

Task plain_task(std::size_t width) { return {{.columns = std::vector<std::string>(width)}}; }

Pool plain_pool(const Rows& rows, const Preparation& preparation, std::uint64_t seed) {
  Pool pool{.cases = plain_task(rows.width()).prepare(rows, preparation),
            .gradable = std::vector(rows.size(), true)};
  for (std::size_t place = 0; place < rows.size(); ++place) pool.keys.push_back(rehash(place, seed));
  pool.groups = pool.keys;
  return pool;
}

std::vector<Example> examples_of(std::span<const std::uint32_t> places, const std::vector<bool>& suspect,
                                 std::size_t rows) {
  if (places.size() != suspect.size()) throw Error("each row needs one label.");
  std::vector<Example> examples;
  std::vector<bool> named(rows);
  for (const std::uint32_t place : places) {
    if (place >= rows) throw Error("there is no row {}. There are {}, counted from 0.", place, rows);
    if (named[place]) throw Error("row {} stands twice.", place);
    named[place] = true;
    examples.push_back({place, suspect[examples.size()]});
  }
  return examples;
}

}  // namespace saccade
