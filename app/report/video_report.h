#pragma once

#include <map>

#include "app/report/page.h"
#include "cases/events.h"

namespace saccade {

/// events.csv: the events, and the stretches that were ungradable or unreadable.
void write_events(const std::filesystem::path& path, std::span<const Timeline> timelines);
/// videos.csv: one row for each.
void write_videos(const std::filesystem::path& path, std::span<const Timeline> timelines);

/// shortlist.csv: each video's `count` most suspect, distinct moments. The verdicts are those of the cases.
void write_shortlist(const std::filesystem::path& path, std::span<const Timeline> timelines,
                     std::size_t count, std::span<const Case> cases, std::span<const Verdict> verdicts);

/// The events that the page shows, in order: those with the highest peaks.
[[nodiscard]] std::vector<VideoEvent> shown_events(const Timeline& timeline);

/// Where each key frame's picture is, relative to the page, by the frame's id.
using KeyPictures = std::map<std::string, std::string>;

/// `summary` is from summary_values().
[[nodiscard]] std::string video_page(Json summary, std::span<const Timeline> timelines, double threshold,
                                     const KeyPictures& pictures);

}  // namespace saccade
