#include "base/written_number.h"

#include <algorithm>

#include "base/text.h"

namespace saccade {
namespace {

std::optional<double> read_with_marks(std::string_view cell, char decimal, char thousands) {
  const std::size_t first_mark = cell.find(thousands);
  if (first_mark == std::string_view::npos) return parse_number(cell, decimal == ',');
  const std::size_t first_digit = cell.find_first_of("0123456789");
  const std::size_t end = std::min(cell.find(decimal), cell.size());
  if (first_digit > first_mark || first_mark > first_digit + 3 || cell[first_digit] == '0' ||
      end < first_mark || (end - first_mark) % 4 != 0)
    return std::nullopt;
  std::string plain(cell.substr(0, first_mark));
  for (std::size_t i = first_mark; i < end; ++i) {
    const bool at_mark = (i - first_mark) % 4 == 0;
    if (at_mark ? cell[i] != thousands : cell[i] < '0' || cell[i] > '9') return std::nullopt;
    if (!at_mark) plain += cell[i];
  }
  return parse_number(plain.append(cell.substr(end)), decimal == ',');
}

}  // namespace

WrittenNumber::WrittenNumber(std::string_view cell)
    : by_point(read_with_marks(cell, '.', ',')), by_comma(read_with_marks(cell, ',', '.')) {}

}  // namespace saccade
