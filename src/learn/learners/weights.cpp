#include "learn/learners/weights.h"

#include <bit>
#include <cstring>

#include "base/error.h"
#include "base/json.h"

namespace saccade {

static_assert(std::endian::native == std::endian::little);
constexpr int kFormat = 1;

Weights Weights::parse(std::string_view bytes) {
  Weights weights;
  try {
    const auto file = nlohmann::json::from_cbor(bytes);
    if (file.at("format") != kFormat) throw Error("weights of format {}", file.at("format").dump());
    for (const auto& [name, value] : file.at("arrays").items()) {
      const auto& raw = value.get_binary();
      auto& array = weights.arrays_[name];
      array.resize(raw.size() / sizeof(float));
      if (!array.empty()) std::memcpy(array.data(), raw.data(), array.size() * sizeof(float));
    }
    const auto texts = file.value("texts", nlohmann::json::object());
    for (const auto& [name, value] : texts.items())
      weights.texts_[name].assign(value.get_binary().begin(), value.get_binary().end());
  } catch (const nlohmann::json::exception& fault) {
    throw Error("not a weights file: {}", fault.what());
  }
  return weights;
}

std::string Weights::serialise() const {
  auto arrays = nlohmann::json::object();
  for (const auto& [name, array] : arrays_) {
    const auto* raw = reinterpret_cast<const std::uint8_t*>(array.data());
    arrays[name] = nlohmann::json::binary({raw, raw + array.size() * sizeof(float)});
  }
  nlohmann::json file{{"format", kFormat}, {"arrays", arrays}};
  for (const auto& [name, text] : texts_)
    file["texts"][name] = nlohmann::json::binary({text.begin(), text.end()});
  return cbor_of(file);
}

Weights Weights::part(const std::string& prefix) const {
  Weights found;
  for (const auto& [name, array] : arrays_) {
    if (name.starts_with(prefix)) found.arrays_[name.substr(prefix.size())] = array;
  }
  return found;
}

void Weights::put_part(const std::string& prefix, const Weights& part) {
  for (const auto& [name, array] : part.arrays_) arrays_[prefix + name] = array;
}

void Weights::put(const std::string& name, std::span<const float> values) {
  arrays_[name].assign(values.begin(), values.end());
}

const std::vector<float>& Weights::array(const std::string& name) const {
  const auto found = arrays_.find(name);
  if (found == arrays_.end()) throw Error("the model has no weights named \"{}\"", name);
  return found->second;
}

float Weights::number(const std::string& name) const {
  if (array(name).size() != 1) throw Error("the model's \"{}\" is not one number", name);
  return array(name).front();
}

std::size_t Weights::count(const std::string& name) const {
  constexpr float kLargestExact = 1U << 24U;
  const float value = number(name);
  if (value >= 0 && value <= kLargestExact) return static_cast<std::size_t>(value);
  throw Error("the model's \"{}\" is no count", name);
}

const std::string& Weights::text(const std::string& name) const {
  const auto found = texts_.find(name);
  if (found == texts_.end()) throw Error("the model has no text named \"{}\"", name);
  return found->second;
}

}  // namespace saccade
