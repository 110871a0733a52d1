#include "sources/npy.h"

#include <cstring>
#include <fstream>
#include <regex>

#include "base/error.h"
#include "base/text.h"
#include "cases/feature_table.h"

namespace saccade {

// The format is numpy.lib.format's: a mark, a version, a length, a Python dict of that length, and the
// values.
namespace {

struct NpyHeader {
  bool doubles;
  bool by_columns;
  std::size_t rows;
  std::size_t columns;
};

NpyHeader read_npy_header(std::istream& file, const std::string& name) {
  std::string text(8, '\0');
  file.read(text.data(), 8);
  std::uint32_t length = 0;
  file.read(reinterpret_cast<char*>(&length), text[6] == 1 ? 2 : 4);
  if (!file || !text.starts_with("\x93NUMPY") || length > 4096)
    throw Error("{}: this is no NumPy array of numbers, or it is damaged.", name);
  text.resize(length);
  file.read(text.data(), length);
  std::smatch type, shape;
  if (!std::regex_search(text, type, std::regex(R"('descr': *'<f([48])')")))
    throw Error(R"({}: the array must be of float32 or float64. Save it after astype("float32").)", name);
  if (!std::regex_search(text, shape, std::regex(R"('shape': *\(([1-9]\d{0,8}), *([1-9]\d{0,8})\))")))
    throw Error("{}: the array must have two axes, with a row for each case.", name);
  return {type[1] == "8", text.find("True") != std::string::npos, std::stoul(shape[1]), std::stoul(shape[2])};
}

template <typename Number>
Rows read_npy_values(std::istream& file, const NpyHeader& header, const std::string& name) {
  Rows rows(header.columns, header.rows);
  std::vector<Number> line(header.by_columns ? header.rows : header.columns);
  for (std::size_t i = 0; i < (header.by_columns ? header.columns : header.rows); ++i) {
    if (!file.read(reinterpret_cast<char*>(line.data()), std::ssize(line) * sizeof(Number)))
      throw Error("{}: the file is cut short.", name);
    for (std::size_t j = 0; j < line.size(); ++j) {
      if (std::abs(line[j]) > kLargestFeature)
        throw Error("{}: row {} holds a number over 1e15.", name, 1 + (header.by_columns ? j : i));
      (header.by_columns ? rows[j][i] : rows[i][j]) = static_cast<float>(line[j]);
    }
  }
  return rows;
}

}  // namespace

bool is_npy(const std::filesystem::path& path) { return lower_case(path.extension().string()) == ".npy"; }

Rows read_npy(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("{}: {}.", path.string(), std::strerror(errno));
  const NpyHeader header = read_npy_header(file, path);
  check_table_size(path, header.rows, header.columns);
  return header.doubles ? read_npy_values<double>(file, header, path)
                        : read_npy_values<float>(file, header, path);
}

}  // namespace saccade
