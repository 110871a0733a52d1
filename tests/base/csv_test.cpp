#include <rapidcheck.h>

#include "base/csv_reader.h"
#include "base/csv_writer.h"
#include "base/files.h"
#include "base/text.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

std::vector<std::string> pairs_in(std::string_view text) {
  Scratch scratch;
  const CsvReader table(scratch.write("t.csv", text), {"case"});
  std::vector<std::string> pairs;
  table.for_each_row([&](const CsvRow& row) {
    pairs.push_back(row[table.column("case")] + "=" + row[table.column("grade")]);
  });
  return pairs;
}

TEST(Csv, StreamsEveryRowInOrderUpToTheFirstFault) {
  Scratch scratch;
  std::string text = "case,grade\n";
  for (int row = 0; row < 170'000; ++row) text.append(std::to_string(row)).append(",0\n");
  const CsvReader table(scratch.write("t.csv", text + "too,many,cells\n"), {"case"});
  for (const int bad : {7, 60'000, 169'999, 170'000}) {
    int next = 0;
    const auto visit = [&](const CsvRow& row, auto... /*numbers*/) {
      if (row[0] != std::to_string(next) || next == bad) throw Error("stopped");
      ++next;
    };
    EXPECT_THAT([&] { table.stream_rows(visit); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(bad == 170'000 ? "more cells" : "stopped")));
    EXPECT_EQ(next, bad);
  }
}

TEST(Csv, ReadsATableHoweverItWasSaved) {
  for (const char* text :
       {"case,grade\na 1,0\nb,2\n", "\uFEFFCase;GRADE\r\na 1;0\r\nb;2", "case\tgrade\ra 1\t0\rb\t2\r",
        "Clinic list, March\n\nCase\n case , grade ,\n\"a 1\", 0,\n,,\n\nb ,\"2\"\n",
        "sep=;\ngrade;note;case\n0;x,y;a 1\n2;;b\n", "case|grade\na 1|0\ncase|grade\nb|2\n"}) {
    EXPECT_THAT(pairs_in(text), ElementsAre("a 1=0", "b=2")) << text;
  }
}

TEST(Csv, AQuoteThatOpensOrClosesNoCellIsText) {
  EXPECT_THAT(pairs_in("case,grade\n5\" disc,1\n  \"a \"\"b\"\"\"  ,2\n\"c\"d\",3\n\"e,\r\n\r\nf\",\"\"\n"),
              ElementsAre("5\" disc=1", "a \"b\"=2", "c\"d=3", "e,\n\nf="));
}

TEST(Csv, NamesTheFileTheLineAndTheCause) {
  using namespace std::string_view_literals;
  const auto fault = [](std::string_view text) { return error_of([&] { pairs_in(text); }); };
  EXPECT_THAT(fault("case,grade\n\"a\nb\",1\n\nc,1,2\n"), HasSubstr("t.csv, line 5: more cells"));
  EXPECT_THAT(fault("case,grade\na,1\n\"b,1\nc,1\n"), HasSubstr("t.csv, line 3: a quote"));
  EXPECT_THAT(fault("case,grade,Grade\na,1,2\n"), HasSubstr("two columns"));
  EXPECT_THAT(fault("id,grade\n"), HasSubstr("t.csv: no header row"));
  EXPECT_THAT(fault("\xFF\xFE"
                    "c\0a\0"sv),
              HasSubstr("UTF-8"));
  EXPECT_THAT(fault(""), HasSubstr("empty"));
}

TEST(Csv, ConvertsWindows1252AndRefusesOtherCodePages) {
  EXPECT_THAT(pairs_in("case;grade\nM\xFCller;l\x92\x9Cil \x96 5 \xB5m\nJosé;\n"),
              ElementsAre("Müller=l’œil – 5 µm", "José="));
  // Иванов in Windows-1251, Michał in Windows-1250, 山田 in Shift JIS, and Müller from DOS and an old Mac.
  for (const char* name :
       {"\xC8\xE2\xE0\xED\xEE\xE2", "Micha\xB3", "\x8ER\x93\x63", "M\x81ller", "M\x9Fller"})
    EXPECT_THAT(error_of([&] { pairs_in(std::string("case;grade\na;1\n") + name); }),
                AllOf(HasSubstr("t.csv, line 3"), HasSubstr("CSV UTF-8")));
}

TEST(Csv, WritesFormulasAsTextAndNumbersAsNumbers) {
  EXPECT_EQ(csv_line({"=1+1", "@a", "+b", "-c", " =d", "-1.5", "a;=b"}),
            "'=1+1,'@a,'+b,'-c,' =d,-1.5,\"a;=b\"\n");
}

TEST(Csv, AnyTextSurvivesARoundTrip) {
  EXPECT_TRUE(rc::check([] {
    std::string drawn;
    for (const char c :
         *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1 ,;|\"'=+-@\n\te"))))
      drawn += c == 'e' ? "é" : std::string(1, c);
    const std::string id(trimmed(drawn));
    RC_ASSERT(pairs_in("case,grade\n" + csv_line({id, "1"})) == std::vector{id + "=1"});
  }));
}

TEST(OutputFile, IsPrivateAndReplacesTheOldFileOnlyWhenWhole) {
  Scratch scratch;
  const fs::path path = scratch.write("new/a.csv", "old");
  OutputFile(path).write("half");
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / "new"), {}), 1);
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(fs::status(scratch / "new").permissions(), fs::perms::owner_all);
}

TEST(CsvLines, EndAlikeWhereverTheyFallInTheFile) {
  Scratch scratch;
  for (const std::string ending : {"\n", "\r", "\r\n"}) {
    std::string text = "case" + ending;
    for (int i = 0; i < 30'000; ++i) text.append(std::to_string(i)).append(ending);
    std::size_t count = 0;
    CsvReader(scratch.write("t.csv", text), {"case"})
        .stream_rows([&](const CsvRow& row, std::span<const double> numbers) {
          EXPECT_EQ(std::tuple(row.line, row.cells.at(0), numbers[0]),
                    std::tuple(count + 2, std::to_string(count), count));
          ++count;
        });
    EXPECT_EQ(count, 30'000);
  }
}

}  // namespace
}  // namespace saccade
