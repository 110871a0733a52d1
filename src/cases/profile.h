#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>

#include "cases/question.h"

namespace saccade {

/// What the cases are made of. Any extractor may serve either kind of picture.
enum class Source { stills, frames, rows };

/// How a user has chosen to describe pictures that have no shipped model. The members are as in Profile.
struct Encoder {
  std::string name;
  std::filesystem::path network;
};

/// All that is known of one extractor's cases, as plain data. The defaults are those of the user's own
/// numbers.
struct Profile {
  static constexpr std::string_view kTable = "table";

  /// A case is referred, whatever its score, where this column reaches a value.
  struct Flag {
    std::string column;
    float least;
    std::string reason;
  };
  /// A mark that the report's pictures bear, and its class in the style sheet.
  struct Legend {
    std::string name;
    std::string style;
  };

  std::string extractor{kTable};  ///< It changes whenever the features of a picture would.
  std::vector<std::string> columns;
  std::string family{kTable};  ///< How the names of all its versions start.
  Source source = Source::rows;
  std::string detectors;  ///< As --detectors spells it; empty if that does not choose it.
  /// As --encoder spells it, or "onnx-1-WIDTH-HASH" for a user's network. Empty unless it takes any picture.
  std::string encoder;
  std::filesystem::path network;  ///< Where a user's network is, if that is known.
  /// A frame's row is the weighted mean of its own features and its neighbours'. These are the weights of the
  /// next ones on either side, beside 1 for itself.
  std::vector<float> neighbours;
  /// So many leading columns tell best whether a case is like the pool; 0 for all.
  std::size_t telling_columns = 0;
  std::string case_noun = "case";
  std::string description = "a table of numbers";
  std::vector<Question> questions{Question{}};
  std::string learner = "kernel-logistic";  ///< Unless the user names another.
  std::string strategy = "varied";          ///< The same.
  std::string quality_column;               ///< If one says how well a case's pictures can be graded.
  std::vector<Flag> flags;
  /// For each line: from this score of the shipped model a case may be `grave`, and no model clears it.
  std::vector<float> grave_from;
  std::string grave;
  std::vector<Legend> legend;

  /// The question that decides, at this line.
  [[nodiscard]] Question question(std::string_view line = "") const { return questions.front().at(line); }

  [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const {
    const auto found = std::ranges::find(columns, name);
    return name.empty() || found == columns.end() ? std::nullopt
                                                  : std::optional<std::size_t>(found - columns.begin());
  }
};

}  // namespace saccade
