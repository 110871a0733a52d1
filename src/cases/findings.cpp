#include "cases/findings.h"

#include <boost/algorithm/string/split.hpp>
#include <set>

#include "base/text.h"

namespace saccade {

bool names_no_finding(std::string_view word) {
  constexpr std::array kWords{"normal",     "healthy", "benign", "negative", "none",
                              "no finding", "no",      "false",  "0"};
  return std::ranges::find(kWords, word) != kWords.end();
}

std::vector<std::string> findings_in(std::string_view cell) {
  std::vector<std::string> words;
  boost::split(words, cell, [](char c) { return c == ';' || c == '|' || c == ','; });
  for (std::string& word : words) word = keyword(word);
  std::erase(words, "");
  return words;
}

std::vector<std::string> checked_findings(std::span<const std::string> names) {
  constexpr std::size_t kLongest = 40;
  static const std::set<std::string> taken{
      "suspect", "ungradable", "yes",   "true",  "grade",   "label",    "finding", "image",
      "video",   "frame",      "start", "end",   "time",    "note",     "grader",  "status",
      "model",   "strategy",   "eye",   "photo", "blinded", "extractor"};
  std::vector<std::string> words;
  for (const std::string& name : names) {
    const std::string word = keyword(name);
    if (findings_in(name).size() != 1 || word.size() > kLongest || is_missing(word) ||
        names_no_finding(word) || names_ids(word) || taken.contains(word) ||
        std::ranges::any_of(word, [](unsigned char c) { return c < ' '; }))
      throw Error(
          R"("{}" cannot name a finding. Take a short word that means nothing else in a table, such as polyp.)",
          name);
    if (std::ranges::count(words, word) == 0) words.push_back(word);
  }
  if (words.size() > kMostFindings) throw Error("a study may have {} findings at most.", kMostFindings);
  return words;
}

std::vector<std::string> classes_in(const CsvReader& table) {
  const std::optional<std::size_t> label = table.column("label");
  std::set<std::string> words;
  table.for_each_row([&](const CsvRow& row) {
    if (is_missing(keyword(row[label]))) return;
    for (std::string& word : findings_in(row[label])) {
      if (words.size() <= 2 * kMostFindings) words.insert(std::move(word));
    }
  });
  words.erase("ungradable");
  // Beside a plain label, another word is likelier a slip than a class.
  const auto is_plain = [](const std::string& word) {
    return word == "suspect" || word == "true" || parse_number(word, true);
  };
  if (words.size() < 3 || std::ranges::any_of(words, is_plain)) return {};
  std::erase_if(words, names_no_finding);
  return checked_findings(std::vector(words.begin(), words.end()));
}

void add_finding(const std::string& name, std::vector<Verdict> own, std::vector<Verdict>& all) {
  const bool first = all.empty();
  if (first && name.empty()) return void(all = std::move(own));
  all.resize(own.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    Verdict& verdict = own[i];
    std::vector<Verdict::Found> findings = std::move(all[i].findings);
    const bool found = verdict.suspect && verdict.status == Status::ok;
    if (!name.empty()) {
      findings.push_back({name, verdict.score, found, verdict.is_physicians()});
      if (found) verdict.reason += ": " + name;
    }
    // A grade for one finding does not speak for the others.
    const auto pressure = [](const Verdict& one) {
      return std::tuple(-static_cast<int>(one.action), one.is_physicians() == one.suspect, one.score);
    };
    if (first || pressure(verdict) > pressure(all[i])) all[i] = std::move(verdict);
    all[i].findings = std::move(findings);
  }
}

}  // namespace saccade
