#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace saccade {

/// Finds the exam that holds a photograph, by a name that may lack its folders or its extension.
class PhotoIndex {
 public:
  struct Entry {
    std::string name;
    std::string exam;
  };

  void add(Entry entry);
  /// The photographs that it may mean: those of just this name, else those whose paths end alike.
  [[nodiscard]] std::vector<Entry> find(const std::string& name) const;

 private:
  std::unordered_multimap<std::string, Entry> by_stem_;
};

}  // namespace saccade
