#pragma once

#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}

// The man page and the shells' completions come from the command line's own definition, so they cannot drift.
namespace saccade {

[[nodiscard]] std::string man_page(const CLI::App& app);

/// What may stand for the last of `words`, which follow the program's name. None means a file's name.
[[nodiscard]] std::vector<std::string> completions(const CLI::App& app, std::span<const std::string> words);

}  // namespace saccade
