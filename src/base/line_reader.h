#pragma once

#include <array>
#include <streambuf>
#include <string>
#include <string_view>

namespace saccade {

/// Reads lines that end in CR, LF or CRLF.
class LineReader {
 public:
  /// A line that is longer than `most_bytes` may come cut, but still longer than that.
  LineReader(std::streambuf& file, std::size_t most_bytes) : file_(file), most_bytes_(most_bytes) {}

  /// Ends `text` with LF. False at the end of the file.
  bool read(std::string& text);

 private:
  bool has_more();

  std::streambuf& file_;
  std::size_t most_bytes_;
  std::array<char, 16'384> block_{};
  std::string_view rest_;
  bool after_return_ = false;
};

}  // namespace saccade
