#include "cases/grade_sheet.h"

#include <algorithm>

#include "base/text.h"
#include "base/times.h"
#include "cases/frame_table.h"
#include "cases/label_table.h"
#include "cases/parts.h"

namespace saccade {
namespace {

class SheetReader {
 public:
  SheetReader(const CsvReader& table, GradeSheet& sheet, GradeSheet::Use use, std::string_view subgroup)
      : table_(table), sheet_(sheet), to_teach_(use == GradeSheet::Use::teach) {
    if (!subgroup.empty()) subgroup_ = table.required_column(subgroup);
  }

  void read(const Question& question) {
    const GradeColumn typed(table_, question);
    const GradeColumn exported(table_, question.at(""));  // a log spells out any other line
    typed.require();
    const auto note_fault = [&](const CsvRow& row, const Error& fault) {
      sheet_.faults[row.line] = fault.what();
    };
    if (FrameTable::describes(table_) && (to_teach_ || !image_))
      return add_frames(FrameTable::read(table_, question, note_fault));
    std::size_t count = 0;
    const auto read_row = [&](const CsvRow& cells) {
      ++count;
      const bool from_log = strategy_ && model_ && !cells[time_].empty();
      const Asking asked = from_log ? Asking::parse(cells[strategy_], cells[model_]) : Asking();
      const std::optional<Grade> grade =
          asked.purpose == Purpose::arrival ? Grade() : (from_log ? exported : typed).read(cells);
      const std::string id = id_in(cells, count);
      const std::string& photo = cells[image_ ? image_ : photo_];
      if (!grade && !photo.empty()) sheet_.partly_blank.insert(id);
      if (!grade) return void(++sheet_.ungraded);
      if (id.empty()) throw table_.fault(cells, "the grade has no case.");
      GradeSheet::Row& row = add(cells, id, *grade);
      row.record.time = cells[time_];
      row.photo = photo;
      if (to_teach_) row.record.part = eye_in(table_, cells, eye_);
      row.record.asked = asked;
      sheet_.is_log = sheet_.is_log || from_log;
    };
    table_.for_each_row(read_row, note_fault);
  }

 private:
  using Column = std::optional<std::size_t>;

  /// In a manifest `exam` comes before `case`.
  [[nodiscard]] Column id_column() const {
    if (image_) return table_.id_column({"exam", "case"});
    const Column named = table_.id_column({"case", "exam"});
    return named || !to_teach_ ? named : table_.column("id");
  }

  [[nodiscard]] std::string id_in(const CsvRow& cells, std::size_t row) const {
    if (!id_ && !image_ && !to_teach_) return row_id(sheet_.path, row);
    return cells[id_].empty() ? without_extension(cells[image_]) : cells[id_];
  }

  [[nodiscard]] bool is_blinded(const CsvRow& cells) const {
    const std::string word = keyword(cells[blinded_]);
    if (word == "no" || word == "false" || word == "0") return false;
    if (word.empty() || word == "yes" || word == "true" || word == "1") return true;
    throw table_.fault(
        cells,
        fmt::format(R"("{}" does not say whether the grade was blinded. Use yes or no.)", cells[blinded_]));
  }

  GradeSheet::Row& add(const CsvRow& cells, std::string id, Grade grade) {
    GradeRecord record{.id = std::move(id), .grade = grade, .grader = cells[grader_], .note = cells[note_]};
    record.blinded = is_blinded(cells);
    return sheet_.rows.emplace_back(GradeSheet::Row{
        .line = cells.line, .record = record, .group = cells[group_], .subgroup = cells[subgroup_]});
  }

  void add_frames(const FrameTable& frames) {
    for (const FrameTable::Video& video : frames.videos) {
      const auto add_graded = [&](const FrameTable::Row& given, std::string id) {
        if (!given.grade) return;
        GradeSheet::Row& row = add(given.cells, std::move(id), *given.grade);
        row.times = given.times;
        row.whole_video = given.last == kMostFrames;
        if (row.group.empty()) row.group = video.name;
      };
      for (const auto& [number, row] : video.frames)
        add_graded(frames.rows[row], Frame{video.name, number}.id());
      for (const std::uint32_t row : video.timed) add_graded(frames.rows[row], video.name);
      if (video.whole) add_graded(frames.rows[*video.whole], video.name);
    }
    sheet_.ungraded =
        std::ranges::count_if(frames.rows, [](const FrameTable::Row& row) { return !row.grade; });
  }

  const CsvReader& table_;
  GradeSheet& sheet_;
  bool to_teach_;
  Column image_ = table_.column("image"), id_ = id_column(), eye_ = table_.column("eye");
  Column photo_ = table_.column("photo");
  Column grader_ = table_.column("grader"), time_ = table_.column("time"), note_ = table_.column("note");
  Column strategy_ = table_.column("strategy"), model_ = table_.column("model");
  Column blinded_ = to_teach_ ? table_.column("blinded") : Column();
  Column group_ = to_teach_ ? Column() : table_.id_column({"patient", "group"}), subgroup_;
};

/// The places of one case's rows by rising time, the undated last. Nothing if a time cannot be read in this
/// order.
std::optional<std::vector<std::size_t>> by_time(std::span<const GradeSheet::Row> rows,
                                                std::vector<std::size_t> places, DateOrder order) {
  std::map<std::size_t, double> seconds;
  for (const std::size_t place : places) {
    const std::string& time = rows[place].record.time;
    const std::optional<Instant> instant = parse_instant(time, order);
    if (!instant && !time.empty()) return std::nullopt;
    seconds[place] = instant ? instant->seconds : INFINITY;
  }
  std::ranges::stable_sort(places, {}, [&](std::size_t place) { return seconds[place]; });
  return places;
}

/// Those in which all of the sheet's times can be read, else both.
std::vector<DateOrder> possible_orders(std::span<const GradeSheet::Row> rows) {
  std::vector orders{DateOrder::day_first, DateOrder::month_first};
  for (const GradeSheet::Row& row : rows) {
    if (row.record.time.empty() || row.record.time.ends_with('Z') || orders.size() == 1) continue;
    const bool first = parse_instant(row.record.time, orders[0]).has_value();
    if (first != parse_instant(row.record.time, orders[1]).has_value()) orders = {orders[first ? 0 : 1]};
  }
  return orders;
}

void order_one_case(GradeSheet& sheet, const std::vector<std::size_t>& places,
                    std::span<const DateOrder> orders) {
  const auto order = by_time(sheet.rows, places, orders.front());
  const auto clashes = [&](std::size_t place) {
    const GradeRecord& one = sheet.rows[place].record;
    return std::ranges::any_of(places, [&](std::size_t other) {
      const GradeRecord& another = sheet.rows[other].record;
      return one.time != another.time && one.grade != another.grade && one.part == another.part &&
             same_grader(one.grader, another.grader);
    });
  };
  if (!order || order != by_time(sheet.rows, places, orders.back())) {
    if (const auto clash = std::ranges::find_if(places, clashes); clash != places.end() && !sheet.is_log)
      sheet.add_fault(sheet.rows[*clash],
                      "the case has other grades at other times, and it is not clear which is later. Write "
                      "times as 2026-01-31 09:30.");
    return;
  }
  std::vector<GradeSheet::Row> sorted;
  for (const std::size_t place : *order) sorted.push_back(std::move(sheet.rows[place]));
  for (std::size_t i = 0; i < places.size(); ++i) sheet.rows[places[i]] = std::move(sorted[i]);
}

}  // namespace

GradeSheet GradeSheet::read(const std::filesystem::path& path, const Question& question, Use use,
                            std::string_view subgroup_column, const TableOptions& options) {
  CsvReader table = use == Use::teach
                        ? open_table(path, {"case", "exam", "image", "id", "video"}, options)
                        : open_table(path, {"case", "exam", "image", "video", "grade", "label"}, options);
  if (!table.id_column({"case"}) && (use == Use::teach || question.by_level || !question.asked.all.empty()))
    table = with_pictures_named(table).value_or(table);
  name_the_answer(table, question, options);
  if (use == Use::judge) name_cases_by_id(table);
  GradeSheet sheet{path};
  const auto is_read = [&](const std::string& name) {
    constexpr std::array kOthers{"id",      "case id",  "exam id", "photo",  "note",
                                 "blinded", "gradable", "m grade", "finding"};
    return std::ranges::count(column_roles(), name) + std::ranges::count(kOthers, name) > 0 ||
           question.asked.has(name);
  };
  for (std::size_t column = 0; column < table.header().size() && sheet.columns.empty(); ++column) {
    if (table.header()[column] != table.written_name(column))
      sheet.columns = columns_in_words(table, is_read);
  }
  SheetReader(table, sheet, use, subgroup_column).read(question);
  return sheet;
}

void GradeSheet::merge_repeats() {
  constexpr std::size_t kMostForOneCase = 1000;
  std::map<std::string, std::vector<std::size_t>> by_case;
  for (std::size_t place = 0; place < rows.size(); ++place) by_case[rows[place].record.id].push_back(place);
  const std::vector<DateOrder> orders = possible_orders(rows);
  for (const auto& [id, places] : by_case) {
    if (places.size() > kMostForOneCase)
      add_fault(rows[places.back()], fmt::format("a case may have {} rows at most.", kMostForOneCase));
    else if (places.size() > 1)
      order_one_case(*this, places, orders);
  }
  if (is_log) return;

  std::map<std::array<std::string, 4>, std::size_t> firsts;
  std::map<std::string, std::string> first_graders;
  std::vector<Row> merged;
  for (Row& row : rows) {
    GradeRecord& record = row.record;
    if (!same_grader(first_graders.try_emplace(record.id, record.grader).first->second, record.grader))
      record.asked.purpose = Purpose::second;
    const auto [entry, is_new] =
        firsts.try_emplace({record.id, record.part, record.grader, record.time}, merged.size());
    if (is_new) {
      merged.push_back(std::move(row));
      continue;
    }
    Row& first = merged[entry->second];
    if (row.photo.empty() && record.part.empty() && first.record.grade != record.grade)
      add_fault(row,
                fmt::format(R"(case "{}" has another grade in line {}. Keep one.)", record.id, first.line));
    first.record.grade = first.record.grade.with(record.grade);
  }
  rows = std::move(merged);
}

void GradeSheet::add_fault(const Row& row, std::string_view cause) {
  faults.try_emplace(row.line, fmt::format("{}, line {}: {}", path.string(), row.line, cause));
}

void GradeSheet::check() const {
  if (faults.empty()) return;
  std::vector<std::string> lines;
  for (const auto& entry : faults) lines.push_back(entry.second);
  throw Errors(std::move(lines), fmt::format("{} has {}. Nothing was imported.", path.string(),
                                             counted(faults.size(), "bad line")));
}

std::string row_id(const std::filesystem::path& path, std::size_t row) {
  return fmt::format("{}#{}", path.filename().string(), row);
}

std::string without_extension(const std::string& path) {
  constexpr std::size_t kLongest = 6;  // ".dicom"
  const std::string extension = std::filesystem::path(path).extension();
  const bool real =
      extension.size() > 1 && extension.size() <= kLongest &&
      std::isalpha(static_cast<unsigned char>(extension[1])) != 0 &&
      std::all_of(extension.begin() + 1, extension.end(), [](unsigned char c) { return std::isalnum(c); });
  return real ? path.substr(0, path.size() - extension.size()) : path;
}

}  // namespace saccade
