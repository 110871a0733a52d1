#include "extract/catalogue.h"

#include "extract/questions.h"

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
  return found == all.end() ? all.front() : *found;
}

std::vector<Profile> profiles_for(std::string_view detectors) {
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
  profiles.push_back(table_profile());
  return profiles;
}

std::vector<std::string> detector_names() {
  std::vector<std::string> names;
  for (const Listing& one : listings()) add_once(names, one.profile.detectors);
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
