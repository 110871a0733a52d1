#include "workflow/encoders.h"

#include <fmt/ranges.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "extract/encoder/encoder.h"
#include "jobs/pipeline.h"
#include "jobs/worker_process.h"

namespace saccade {

Encoder encoder_named(const std::string& word, const Context& context) {
  if (word.empty()) return {};
  const std::vector<std::string> names = encoder_names();
  if (const std::string name = lower_case(word); std::ranges::count(names, name) > 0) {
    require_network(profiles_for("", {name}).front());
    return {name};
  }
  if (std::error_code ignored; !std::filesystem::is_regular_file(word, ignored))
    throw Error("{}: there is no such encoder. Give {}, or an ONNX file.", word, fmt::join(names, ", "));
  const std::string hash = hash_of_file(word);
  if (hash.empty()) throw Error("{}: the network cannot be read, or is larger than 1 GiB.", word);
  const WorkerProcess prober({context.worker, "probe", word});
  const std::optional<std::string> answer =
      prober.channel().receive(Channel::Clock::now() + context.time_limit);
  if (!answer) throw Error("{}: the network crashes, or takes too long.", word);
  const std::optional<double> width = parse_number(*answer);
  if (!width) throw Error("{}", *answer);
  return {network_name(static_cast<std::size_t>(*width), hash), lasting_path(word)};
}

void require_encoder(const Encoder& given, Profile& own, std::string_view owner) {
  if (given.name.empty()) return;
  if (given.name != own.encoder)
    throw Error("{} is for {}, and cannot take the encoder {}. Start another study for that.", owner,
                own.encoder.empty() ? own.description : "the encoder " + own.encoder,
                given.network.empty() ? given.name : given.network.string());
  own.network = given.network;
}

std::string ForeignPictures::see(const Photo& photo) {
  constexpr std::size_t kLeast = 3;
  if (seen_ >= wanted_) return "";
  foreign_ += listing_of(inputs_.profile.extractor).extractor.remarks(photo.description).foreign ? 1 : 0;
  if (++seen_ < std::max(kLeast, wanted_) || 4 * foreign_ < 3 * seen_) return "";
  return fmt::format(
      "{} and others are plainly no fundus photographs. For any other pictures, start a study with "
      R"("saccade set STUDY --encoder mobilenet", or give that option to "features".)",
      photo.path.string());
}

void refuse_foreign_pictures(const Inputs& inputs, const Context& context) {
  if (inputs.photo_count() < 3 || !inputs.profile.encoder.empty()) return;
  Inputs sample{.profile = inputs.profile};
  const std::vector<std::filesystem::path> files = inputs.files();
  const std::size_t count = std::min(ForeignPictures::kEnough, files.size());
  for (std::size_t i = 0; i < count; ++i)
    sample.cases.emplace_back().photos.emplace_back().path = files[i * files.size() / count];
  ForeignPictures check(sample);
  Observer silent;
  const Context quiet{silent, context.worker, context.threads, {}, context.time_limit};
  Pipeline(quiet, sample.profile).analyse(sample.cases, {}, [&](const Photo& photo, const Described&) {
    if (const std::string message = check.see(photo); !message.empty()) throw Error("{}", message);
  });
}

}  // namespace saccade
