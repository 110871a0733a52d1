#include "extract/catalogue.h"

#include <map>
#include <mutex>
#include "extract/encoder/encoder.h"
#include "extract/questions.h"
#include "mobilenet_weights.h"

namespace saccade {
namespace {

const std::vector<Listing>& listings() {
  static const std::vector<Listing> listed = [] {
    std::vector<Listing> all;
    for (std::size_t place = 0; const Extractor* extractor : listed_extractors()) {
      for (const Profile& profile : extractor->profiles) all.push_back({*extractor, profile, place});
      ++place;
    }
    return all;
  }();
  return listed;
}

std::optional<Listing> unlisted(std::string_view name) {
  static std::mutex mutex;
  static std::map<std::string, Profile> made;  // listings refer to them
  for (std::size_t place = 0; const Extractor* extractor : listed_extractors()) {
    if (std::optional<Profile> profile = extractor->unlisted_profile(name)) {
      const std::scoped_lock lock(mutex);
      return Listing{*extractor, made.try_emplace(std::string(name), std::move(*profile)).first->second,
                     place};
    }
    ++place;
  }
  return std::nullopt;
}

std::vector<Profile> profiles_of(const Encoder& encoder) {
  std::vector<Profile> profiles;
  for (const Listing& one : listings()) {
    if (one.profile.encoder == encoder.name) profiles.push_back(one.profile);
  }
  for (const char* source : {"stills-", "frames-"}) {
    if (const auto own = unlisted(source + encoder.name))
      profiles.emplace_back(own->profile).network = encoder.network;
  }
  if (profiles.empty()) throw Error(R"(this version has no encoder "{}".)", encoder.name);
  return profiles;
}

Profile table_profile() { return {.questions = {any_finding()}}; }

class ExtractorCatalogue : public Catalogue {
  [[nodiscard]] Task task_of(std::string extractor, std::vector<std::string> columns,
                             std::string_view line) const override {
    Task task{table_profile()};
    if (extractor != Profile::kTable) {
      const Listing listing = listing_of(extractor);
      task = {listing.profile, {}, listing.extractor.correction()};
      if (extractor == listing.profile.extractor && (columns.empty() || columns == listing.profile.columns))
        listing.extractor.add_severity(task);
    }
    task.profile.extractor = std::move(extractor);
    if (!columns.empty()) task.profile.columns = std::move(columns);
    task.question = task.profile.question(line);
    return task;
  }

  [[nodiscard]] Task with_start(Task task) const override {
    if (task.profile.source == Source::rows) return task;
    const Listing listing = listing_of(task.profile.extractor);
    if (listing.profile.extractor == task.profile.extractor) {
      listing.extractor.add_start(task);
    } else if (task.profile.source == Source::stills) {
      throw Error(
          R"(the features come from "{}", and this version has no such detectors. "saccade set STUDY )"
          R"(--detectors default" computes a study's features again.)",
          task.profile.extractor);
    }
    return task;
  }
};

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
}

}  // namespace

const Catalogue& extractor_catalogue() {
  static const ExtractorCatalogue catalogue;
  return catalogue;
}

Listing listing_of(std::string_view extractor) {
  const std::vector<Listing>& all = listings();
  const auto same = std::ranges::find(
      all, extractor, [](const Listing& one) { return std::string_view(one.profile.extractor); });
  return same == all.end() ? newest_listing_of(extractor) : *same;
}

Listing newest_listing_of(std::string_view extractor) {
  const std::vector<Listing>& all = listings();
  const auto found = std::ranges::find_if(
      all, [&](const Listing& one) { return extractor.starts_with(one.profile.family); });
  return found == all.end() ? unlisted(extractor).value_or(all.front()) : *found;
}

std::vector<Profile> profiles_for(std::string_view detectors, const Encoder& encoder) {
  if (!encoder.name.empty()) return profiles_of(encoder);
  const std::vector<Listing>& all = listings();
  const auto chosen = [&](const Listing& one) {
    return !detectors.empty() && one.profile.detectors == detectors;
  };
  if (!detectors.empty() && std::ranges::none_of(all, chosen))
    throw Error(R"(there are no detectors named "{}".)", detectors);
  std::vector<Profile> profiles;
  for (const Listing& one : all) {
    const auto rival = [&](const Listing& other) {
      return chosen(other) && other.profile.source == one.profile.source;
    };
    if (chosen(one) || std::ranges::none_of(all, rival)) profiles.push_back(one.profile);
  }
  std::stable_partition(profiles.begin(), profiles.end(),
                        [](const Profile& one) { return kHasMobilenet || one.encoder != kMobilenet; });
  profiles.push_back(table_profile());
  return profiles;
}

std::vector<std::string> detector_names() {
  std::vector<std::string> names;
  for (const Listing& one : listings()) add_once(names, one.profile.detectors);
  return names;
}

std::vector<std::string> encoder_names() {
  std::vector<std::string> names;
  for (const Listing& one : listings()) add_once(names, one.profile.encoder);
  return names;
}

std::vector<std::string> line_names() {
  std::vector<std::string> names;
  for (const Listing& one : listings()) {
    for (const Question::Line& line : one.profile.questions.front().lines) add_once(names, line.name);
  }
  return names;
}

}  // namespace saccade
