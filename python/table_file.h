#pragma once

#include <pybind11/pybind11.h>
#include <string>
#include <vector>

namespace saccade {

/// Writes a CSV file, several times as fast as pandas does. A column is an array of float32, float64 or
/// int64, or else a list of texts.
void write_table(const std::string& path, const std::vector<std::string>& names,
                 const pybind11::list& columns);

}  // namespace saccade
