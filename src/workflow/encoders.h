#pragma once

#include <string>

#include "jobs/context.h"
#include "sources/inputs.h"

namespace saccade {

/// What --encoder means: a built-in one's name, or an ONNX file, which a worker then tries. Throws Error,
/// naming the file, if that is damaged, has the wrong shape or gives NaN.
[[nodiscard]] Encoder encoder_named(const std::string& word, const Context& context);

/// Throws Error if `given` is another encoder than `own`, which `owner` has. Otherwise tells `own` where its
/// file is.
void require_encoder(const Encoder& given, Profile& own, std::string_view owner);

/// Tells, from the first few pictures of a batch, whether they are plainly not what the extractor knows.
class ForeignPictures {
 public:
  static constexpr std::size_t kEnough = 8;

  explicit ForeignPictures(const Inputs& inputs)
      : inputs_(inputs), wanted_(std::min(kEnough, inputs.photo_count())) {}
  /// Returns what to tell the user, at the picture that settles it, and otherwise nothing.
  [[nodiscard]] std::string see(const Photo& photo);

 private:
  const Inputs& inputs_;
  std::size_t wanted_;
  std::size_t seen_ = 0;
  std::size_t foreign_ = 0;
};

/// Throws Error with that message, after a look at a few pictures from all over the batch.
void refuse_foreign_pictures(const Inputs& inputs, const Context& context);

}  // namespace saccade
