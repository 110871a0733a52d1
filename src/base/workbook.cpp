#include "base/workbook.h"

#include <fmt/chrono.h>
#include <minizip/unzip.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <regex>

#include "base/text.h"
#include "base/times.h"

namespace saccade {

// Office Open XML (ECMA-376, part 1, chapter 18): a zip archive of XML parts.
namespace {

constexpr std::size_t kMostPartBytes = std::size_t{512} << 20U;
constexpr std::size_t kMostWorkbookCells = 50'000'000;
constexpr std::size_t kMostSheetColumns = 16'384;

/// Some writers give every name a prefix.
bool is_named(pugi::xml_node node, std::string_view name) {
  const std::string_view own = node.name();
  return own.substr(own.find(':') + 1) == name;
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return is_named(node, name); });
}

/// Plain, or in runs of several fonts.
std::string text_in(pugi::xml_node item) {
  std::string text;
  for (const pugi::xml_node part : item) {
    if (is_named(part, "t")) text += part.text().get();
    if (is_named(part, "r")) text += child_named(part, "t").text().get();
  }
  return text;
}

/// The column of "AB12" from 0, and its row from 1.
std::pair<std::size_t, std::size_t> place_of_cell(std::string_view reference) {
  std::size_t column = 0;
  for (; !reference.empty() && reference[0] >= 'A' && reference[0] <= 'Z'; reference.remove_prefix(1))
    column = std::min(26 * column + (reference[0] - 'A' + 1), kMostSheetColumns + 1);
  const double row = parse_number(reference).value_or(0);
  if (column == 0 || column > kMostSheetColumns || row < 1 || row > 1e9)
    throw Error("the workbook is damaged");
  return {column - 1, static_cast<std::size_t>(row)};
}

struct NumberStyle {
  bool date = false;
  bool time = false;
  std::size_t digits = 0;  ///< The format "000" shows 7 as 007.

  static NumberStyle of(int id, const std::string& code) {
    static const std::regex literals(R"("[^"]*"|\\.|\[[^hms\]][^\]]*\]|\[magenta\]|general)");
    const std::string plain = std::regex_replace(lower_case(code.substr(0, 255)), literals, "");
    return {.date = (id >= 14 && id <= 17) || id == 22 || plain.find_first_of("yd") != std::string::npos,
            .time = (id >= 18 && id <= 22) || (id >= 45 && id <= 47) ||
                    plain.find_first_of("hs") != std::string::npos,
            .digits = plain.find_first_not_of('0') == std::string::npos ? plain.size() : 0};
  }
};

class WorkbookReader {
 public:
  explicit WorkbookReader(const std::filesystem::path& path) : archive_(unzOpen64(path.c_str()), unzClose) {
    if (!archive_) throw Error("this is no whole .xlsx workbook, or it has a password");
  }

  std::vector<Worksheet> read() {
    const pugi::xml_document book = part("xl/workbook.xml"), links = part("xl/_rels/workbook.xml.rels");
    from_1904_ = child_named(book.document_element(), "workbookPr").attribute("date1904").as_bool();
    std::map<std::string, std::string> targets;
    for (const pugi::xml_node link : links.document_element()) {
      const std::string target = link.attribute("Target").value(), type = link.attribute("Type").value();
      const std::string name = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      if (type.ends_with("/worksheet")) targets[link.attribute("Id").value()] = name;
      if (type.ends_with("/styles")) read_styles(part(name));
      if (!type.ends_with("/sharedStrings")) continue;
      for (const pugi::xml_document strings = part(name);
           const pugi::xml_node item : strings.document_element())
        strings_.push_back(text_in(item));
    }
    std::vector<Worksheet> sheets;
    for (const pugi::xml_node sheet : child_named(book.document_element(), "sheets")) {
      const auto is_link = [](pugi::xml_attribute one) {
        return std::string_view(one.name()).ends_with(":id");
      };
      const auto target = targets.extract(sheet.find_attribute(is_link).value());
      if (target && sheet.attribute("state").as_string("visible") == std::string_view("visible"))
        sheets.push_back({sheet.attribute("name").value(), read_sheet(part(target.mapped()))});
    }
    return sheets;
  }

 private:
  pugi::xml_document part(const std::string& name) {
    if (unzLocateFile(archive_.get(), name.c_str(), 0) != UNZ_OK ||
        unzOpenCurrentFile(archive_.get()) != UNZ_OK)
      throw Error("this is no .xlsx workbook, or it is damaged");
    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    int count = 0;
    while ((count = unzReadCurrentFile(archive_.get(), buffer.data(), buffer.size())) > 0) {
      bytes.append(buffer.data(), count);
      if ((unpacked_ += count) > kMostPartBytes)
        throw Error("the workbook unpacks to more than 512 MiB. Save it as CSV");
    }
    pugi::xml_document document;
    if (count < 0 || unzCloseCurrentFile(archive_.get()) != UNZ_OK ||
        !document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
      throw Error("the workbook is damaged");
    return document;
  }

  void read_styles(const pugi::xml_document& styles) {
    std::map<int, std::string> codes;
    for (const pugi::xml_node format : child_named(styles.document_element(), "numFmts"))
      codes[format.attribute("numFmtId").as_int()] = format.attribute("formatCode").value();
    for (const pugi::xml_node style : child_named(styles.document_element(), "cellXfs")) {
      const int id = style.attribute("numFmtId").as_int();
      styles_.push_back(NumberStyle::of(id, codes[id]));
    }
  }

  [[nodiscard]] std::string shown(const std::string& value, NumberStyle style) const {
    constexpr double kLastDay = 2'958'465;
    const double days = parse_number(value).value_or(-1);
    if (days >= 0 && days <= kLastDay && style.date) {
      const auto seconds = static_cast<std::time_t>(
          std::llround((days - (from_1904_ ? 24'107 : kSpreadsheetDaysTo1970)) * 86'400));
      return style.time ? fmt::format("{:%F %T}", fmt::gmtime(seconds))
                        : fmt::format("{:%F}", fmt::gmtime(seconds));
    }
    if (days >= 0 && days <= kLastDay && style.time) {
      const std::int64_t ms = std::llround(days * 86'400'000);
      return fmt::format("{:02}:{:02}:{:02}.{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60,
                         ms % 1000);
    }
    const bool whole = !value.empty() && value.find_first_not_of("0123456789") == std::string::npos;
    return fmt::format("{:0>{}}", value, whole ? std::max<std::size_t>(1, style.digits) : value.size());
  }

  [[nodiscard]] std::string value_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = child_named(cell, "v").text();
    if (type == "inlineStr") return text_in(child_named(cell, "is"));
    if (value.empty() && type != "str" && !child_named(cell, "f").empty())
      throw Error("the formula in {} has no result yet. Open the workbook and save it",
                  cell.attribute("r").value());
    if (value.empty()) return "";
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    if (type == "s" && value.as_ullong() >= strings_.size()) throw Error("the workbook is damaged");
    if (type == "s") return strings_[value.as_ullong()];
    const std::size_t style = cell.attribute("s").as_uint();
    return type == "n" && style < styles_.size() ? shown(value.get(), styles_[style]) : value.get();
  }

  void put(CsvRow& row, std::size_t column, std::string_view text) {
    if (text.empty()) return;
    // Long text counts as several, since one shared string may stand in every cell.
    cells_ += std::max(column + 1, row.cells.size()) - row.cells.size() + text.size() / 32;
    if (++cells_ > kMostWorkbookCells) throw Error("the workbook has too many cells. Save it as CSV");
    row.cells.resize(std::max(column + 1, row.cells.size()));
    row.cells[column] = text;
  }

  std::vector<CsvRow> read_sheet(const pugi::xml_document& sheet) {
    std::vector<CsvRow> rows;
    std::size_t line = 0;
    for (const pugi::xml_node cells : child_named(sheet.document_element(), "sheetData")) {
      CsvRow row{line = std::max<std::size_t>(line + 1, cells.attribute("r").as_uint()), {}};
      std::size_t column = 0;
      for (const pugi::xml_node cell : cells) {
        if (const pugi::xml_attribute reference = cell.attribute("r"))
          column = place_of_cell(reference.value()).first;
        put(row, column++, trimmed(value_of(cell)));
      }
      if (!row.cells.empty()) rows.push_back(std::move(row));
    }
    for (const pugi::xml_node merged : child_named(sheet.document_element(), "mergeCells")) {
      const std::string_view range = merged.attribute("ref").value();
      const auto [column, top] = place_of_cell(range.substr(0, range.find(':')));
      const std::size_t bottom = place_of_cell(range.substr(range.find(':') + 1)).second;
      const auto first = std::ranges::lower_bound(rows, top, {}, &CsvRow::line);
      if (first == rows.end() || first->line != top || (*first)[column].empty()) continue;
      for (auto row = first + 1; row != rows.end() && row->line <= bottom; ++row)
        put(*row, column, (*first)[column]);
    }
    return rows;
  }

  std::unique_ptr<void, decltype(&unzClose)> archive_;
  std::vector<std::string> strings_;
  std::vector<NumberStyle> styles_;
  bool from_1904_ = false;
  std::size_t unpacked_ = 0;
  std::size_t cells_ = 0;
};

}  // namespace

bool is_workbook(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".xlsx" || extension == ".xlsm";
}

std::vector<Worksheet> read_workbook(const std::filesystem::path& path) {
  try {
    return WorkbookReader(path).read();
  } catch (const Error& fault) {
    throw Error("{}: {}.", path.string(), fault.what());
  }
}

}  // namespace saccade
