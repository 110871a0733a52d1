#include "python/table_file.h"

#include <fmt/compile.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <cmath>
#include <variant>

#include "base/csv_writer.h"
#include "base/error.h"
#include "base/files.h"
#include "base/parallel_lines.h"

namespace saccade {
namespace {
namespace py = pybind11;

using Column = std::variant<std::span<const float>, std::span<const double>, std::span<const std::int64_t>,
                            std::vector<std::string>>;

Column column_of(const py::handle& given) {
  const auto view = [&]<typename T>(T) {
    const auto array = py::reinterpret_borrow<py::array_t<T>>(given);
    return std::span<const T>(array.data(), array.size());
  };
  if (py::isinstance<py::array_t<float, py::array::c_style>>(given)) return view(0.F);
  if (py::isinstance<py::array_t<double, py::array::c_style>>(given)) return view(0.0);
  if (py::isinstance<py::array_t<std::int64_t, py::array::c_style>>(given)) return view(std::int64_t{0});
  return given.cast<std::vector<std::string>>();
}

void append(const std::string& text, std::string& line) { append_csv_cell(text, line); }

/// As Python spells it, so that the id 7.0 stays what pandas would save.
template <typename Number>
void append(Number number, std::string& line) {
  if (std::isnan(number)) return;
  std::array<char, 32> digits{};
  const std::string_view text(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
  line += text;
  if (std::is_floating_point_v<Number> && text.find('.') == std::string_view::npos &&
      text.find('e') == std::string_view::npos && std::isfinite(number))
    line += ".0";
}

}  // namespace

void write_table(const std::string& path, const std::vector<std::string>& names, const py::list& columns) {
  std::vector<Column> table;
  for (const py::handle& given : columns) table.push_back(column_of(given));
  const auto size_of = [](const Column& column) {
    return std::visit([](const auto& cells) { return cells.size(); }, column);
  };
  const std::size_t rows = table.empty() ? 0 : size_of(table[0]);
  if (std::ranges::count(table, rows, size_of) != std::ssize(table))
    throw Error("the columns differ in length.");

  const py::gil_scoped_release released;
  OutputFile file(path);
  file.write(csv_line(names));
  const auto lines_of = [&](std::size_t first, std::size_t last) {
    std::string text;
    for (std::size_t row = first; row < last; ++row) {
      for (const Column& column : table) {
        std::visit([&](const auto& cells) { append(cells[row], text); }, column);
        text += &column == &table.back() ? '\n' : ',';
      }
    }
    return text;
  };
  constexpr std::size_t kCellsInAPart = 20'000;
  make_lines_in_parallel(rows, 1 + kCellsInAPart / (1 + table.size()), lines_of,
                         [&](const std::string& part) { file.write(part); });
  file.commit();
}

}  // namespace saccade
