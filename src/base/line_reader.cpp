#include "base/line_reader.h"

namespace saccade {

bool LineReader::read(std::string& text) {
  text.clear();
  if (after_return_ && has_more() && rest_.front() == '\n') rest_.remove_prefix(1);
  after_return_ = false;
  if (!has_more()) return false;
  while (text.size() <= most_bytes_ && has_more()) {
    std::string_view line = rest_.substr(0, rest_.find('\n'));
    line = line.substr(0, line.find('\r'));
    text += line;
    rest_.remove_prefix(line.size());
    if (rest_.empty()) continue;
    after_return_ = rest_.front() == '\r';
    rest_.remove_prefix(1);
    break;
  }
  text += '\n';
  return true;
}

bool LineReader::has_more() {
  if (rest_.empty())
    rest_ = {block_.data(), static_cast<std::size_t>(file_.sgetn(block_.data(), std::ssize(block_)))};
  return !rest_.empty();
}

}  // namespace saccade
