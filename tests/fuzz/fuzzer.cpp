// libFuzzer's entry points. SACCADE_PARSER names the parser.

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/random.h"
#include "learn/learners/learner.h"
#include "tests/fuzz/parsers.h"

namespace {

std::string_view parser() {
  const char* name = std::getenv("SACCADE_PARSER");
  return name != nullptr ? name : "";
}

/// Changing bytes at random hardly ever leaves an array of another length, or an odd number in its place.
void alter_an_array(nlohmann::json& arrays, saccade::Random& random) {
  auto& bytes =
      std::next(arrays.begin(), static_cast<std::ptrdiff_t>(random.below(arrays.size())))->get_binary();
  if (bytes.size() < sizeof(float) || random.chance(0.5F))
    return bytes.resize(sizeof(float) * random.below(20));
  const std::array odd{0.F, -1.F, 1.F, 3.F, 1e9F, -1e30F, 1e38F, INFINITY, NAN};
  std::memcpy(&bytes[sizeof(float) * random.below(bytes.size() / sizeof(float))],
              &odd[random.below(odd.size())], sizeof(float));
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  saccade::Random random(seed);
  if (parser() != "model" || random.chance(0.3F)) return LLVMFuzzerMutate(data, size, most);
  const std::vector<std::string> learners = saccade::learner_names();
  static std::map<std::string, nlohmann::json> models;
  const std::string& learner = learners[random.below(learners.size())];
  if (!models.contains(learner))
    models[learner] = nlohmann::json::from_cbor(saccade::weights_of_a_model(learner));
  nlohmann::json model = models[learner];
  for (int count = random.between(1, 3); count > 0; --count) alter_an_array(model["arrays"], random);
  const std::vector<std::uint8_t> bytes = nlohmann::json::to_cbor(model);
  std::copy_n(bytes.begin(), std::min(bytes.size(), most), data);
  return std::min(bytes.size(), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  saccade::feed_parser(parser(), {reinterpret_cast<const char*>(data), size});
  return 0;
}
