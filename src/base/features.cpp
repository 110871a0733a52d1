#include "base/features.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace saccade {
namespace {

bool is_entry(float value) { return std::bit_cast<std::uint32_t>(value) != 0; }

/// An entry takes twice the room of a value, and finding it takes longer.
bool is_worth_holding_apart(std::size_t entries, std::size_t width) { return 4 * entries + 16 <= width; }

}  // namespace

Features::Features(std::vector<float> values) {
  const std::size_t width = values.size();
  const bool sparse = is_worth_holding_apart(std::ranges::count_if(values, is_entry), width);
  form_ = std::move(values);
  if (sparse) form_ = Sparse{width, entries()};
}

Features::Features(std::size_t width, std::vector<SparseEntry> entries) {
  if (!std::ranges::is_sorted(entries, {}, &SparseEntry::column))
    std::ranges::stable_sort(entries, {}, &SparseEntry::column);
  if (!entries.empty() && entries.back().column >= width) throw std::invalid_argument("entry past its row");
  for (std::size_t i = 1; i < entries.size(); ++i) {
    if (entries[i - 1].column == entries[i].column) entries[i - 1].value = 0;
  }
  std::erase_if(entries, [](const SparseEntry& entry) { return !is_entry(entry.value); });
  const bool sparse = is_worth_holding_apart(entries.size(), width);
  form_ = Sparse{width, std::move(entries)};
  if (!sparse) form_ = values();
}

std::size_t Features::size() const {
  return is_sparse() ? std::get<Sparse>(form_).width : std::get<0>(form_).size();
}

float Features::operator[](std::size_t column) const {
  if (!is_sparse()) return std::get<0>(form_)[column];
  const std::vector<SparseEntry>& held = std::get<Sparse>(form_).entries;
  const auto found = std::ranges::lower_bound(held, column, {}, &SparseEntry::column);
  return found != held.end() && found->column == column ? found->value : 0;
}

std::vector<float> Features::values() const {
  std::vector<float> row(size());
  copy_to(row);
  return row;
}

void Features::copy_to(std::span<float> row) const {
  if (row.size() != size()) throw std::invalid_argument("row of the wrong width");
  if (!is_sparse()) return void(std::ranges::copy(std::get<0>(form_), row.begin()));
  std::ranges::fill(row, 0);
  for (const auto& [column, value] : std::get<Sparse>(form_).entries) row[column] = value;
}

std::vector<SparseEntry> Features::entries() const {
  if (is_sparse()) return std::get<Sparse>(form_).entries;
  const std::vector<float>& row = std::get<0>(form_);
  std::vector<SparseEntry> found;
  for (std::uint32_t column = 0; column < row.size(); ++column) {
    if (is_entry(row[column])) found.push_back({column, row[column]});
  }
  return found;
}

std::size_t Features::first_missing() const {
  const auto is_nan = [](float value) { return std::isnan(value); };
  if (const auto* row = std::get_if<0>(&form_)) return std::ranges::find_if(*row, is_nan) - row->begin();
  const std::vector<SparseEntry>& held = std::get<Sparse>(form_).entries;
  const auto found = std::ranges::find_if(held, is_nan, &SparseEntry::value);
  return found == held.end() ? size() : found->column;
}

bool Features::operator==(const Features& other) const {
  const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  if (!is_sparse() || !other.is_sparse()) return std::ranges::equal(values(), other.values(), same);
  const auto is_within = [&](const Features& one, const Features& another) {
    return std::ranges::all_of(std::get<Sparse>(one.form_).entries, [&](const SparseEntry& entry) {
      return same(entry.value, another[entry.column]);
    });
  };
  return size() == other.size() && is_within(*this, other) && is_within(other, *this);
}

}  // namespace saccade
