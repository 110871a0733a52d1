#pragma once

#include <pybind11/pybind11.h>
#include <optional>
#include <string>
#include <vector>

namespace saccade {

/// Does what this command line asks, in this process. Returns its result, whether a case was unreadable, and
/// its notices as pairs of kind and text. A table is a list of names with their columns. With `in_memory`, it
/// takes the place of the files that the words name.
pybind11::tuple call_workflow(const std::vector<std::string>& words, bool in_memory,
                              const std::string& worker, std::optional<int> cluster);

}  // namespace saccade
