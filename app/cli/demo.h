#pragma once

#include "app/cli/commands.h"

// The demo's two parts.
namespace saccade {

constexpr std::string_view kDemoGrader = "the demo's drawn truth";

/// An earlier demo's study goes. Throws Error if somebody has added to it or graded in it.
void clear_earlier_study(const std::filesystem::path& path);

/// Announces a step, and the command that would take it.
void say_step(std::string_view what, std::string_view command);

void demo_video(const DemoOptions& options);

}  // namespace saccade
