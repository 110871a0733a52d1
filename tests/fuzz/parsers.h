#pragma once

#include <string>
#include <string_view>

namespace saccade {

/// Gives the bytes to everything that reads such input: "table", "libsvm", "model" or "request". Refusing
/// them with an Error is right; any other exception, and a broken promise, escape.
void feed_parser(std::string_view parser, std::string_view bytes);

/// The weights in a model file, without its heading. This is what "model" takes, since a fuzzer cannot get
/// past the checksum.
[[nodiscard]] std::string weights_of_a_model(std::string_view learner);

}  // namespace saccade
