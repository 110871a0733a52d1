#include "cases/photo_index.h"

#include <fmt/format.h>
#include <algorithm>

#include "base/text.h"
#include "cases/grade_sheet.h"

namespace saccade {
namespace {

std::string comparable_path(const std::string& name) {
  std::string path = fmt::format("/{}", lower_case(without_extension(name)));
  std::ranges::replace(path, '\\', '/');
  return std::filesystem::path(path).lexically_normal();
}

std::string last_part(const std::string& path) { return path.substr(path.rfind('/')); }

}  // namespace

void PhotoIndex::add(Entry entry) {
  std::string stem = last_part(comparable_path(entry.name));
  by_stem_.emplace(std::move(stem), std::move(entry));
}

std::vector<PhotoIndex::Entry> PhotoIndex::find(const std::string& name) const {
  const std::string wanted = comparable_path(name);
  std::vector<Entry> exact, alike;
  for (auto [entry, end] = by_stem_.equal_range(last_part(wanted)); entry != end; ++entry) {
    const std::string own = comparable_path(entry->second.name);
    if (entry->second.name == name) exact.push_back(entry->second);
    if (own.ends_with(wanted) || wanted.ends_with(own)) alike.push_back(entry->second);
  }
  return exact.empty() ? alike : exact;
}

}  // namespace saccade
