#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/error.h"

namespace saccade {

/// Which of a study's named findings is meant. All is empty if it has none.
struct Asked {
  std::string name;
  std::vector<std::string> all;  ///< As keywords.
  bool alone = false;            ///< A grade that names no finding is about this one.

  [[nodiscard]] bool has(std::string_view word) const { return std::ranges::count(all, word) > 0; }
};

/// Something that a grader answers on a scale, and the line on that scale from which a case is referred.
struct Question {
  struct Level {
    std::string name;
    std::vector<std::string>
        spellings;  ///< The keywords that stand for it in a table. One may span several levels.
  };
  struct Line {
    std::string name;     ///< As --refer-at spells it.
    std::string meaning;  ///< What is looked for at this line.
  };

  std::string id = "finding";
  std::vector<Level> levels{{"Normal", {}}, {"Suspect", {}}};      ///< Rising, and five at most.
  std::vector<Line> lines{{"any", "what was graded as suspect"}};  ///< They refer from level 1, 2, ...
  bool by_level = false;  ///< Graders are asked for the level, and not only for normal or suspect.
  int urgent_from = 5;    ///< A case of this level cannot wait.
  int refer_from = 1;
  Asked asked;
  std::string complication;  ///< The name of a sign that is urgent at any level, if the scale has one.

  /// The same scale, for a named finding.
  [[nodiscard]] Question about(const Asked& finding) const {
    Question named = *this;
    named.asked = finding;
    for (Line& one : named.lines) one.meaning = finding.name.empty() ? one.meaning : finding.name;
    return named;
  }

  [[nodiscard]] const Line& line() const { return lines[refer_from - 1]; }
  [[nodiscard]] int top_level() const { return static_cast<int>(levels.size()) - 1; }

  /// The same question at the line of this name, or at its first if the name is empty.
  [[nodiscard]] Question at(std::string_view name) const {
    for (Question moved{id, levels, lines, by_level, urgent_from, 1, asked, complication};
         moved.refer_from <= std::ssize(lines); ++moved.refer_from) {
      if (name.empty() || moved.line().name == name) return moved;
    }
    throw Error(R"("{}" is no referral line for {}.)", name, id);
  }
};

}  // namespace saccade
