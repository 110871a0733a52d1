#include "base/id_matcher.h"
#include "extract/questions.h"
#include "sources/libsvm.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

NumberTable numbers_in(std::string_view text, const std::vector<std::string>& wanted = {}) {
  Scratch scratch;
  const CsvReader table(scratch.write("t.csv", text), {"case", "label"},
                        CsvReader::Header::keyed_or_above_numbers);
  return read_number_table(table, wanted, retinopathy());
}

std::string fault_in(std::string_view text, const std::vector<std::string>& wanted = {}) {
  return error_of([&] { numbers_in(text, wanted); });
}

TEST(NumberTable, FindsItsHeaderUnderATitleAndNeverLearnsFromIds) {
  const NumberTable table = numbers_in(
      "Export of 2026\n\n;id;Patient;x;site;empty;y\n0;5;7;1,5;north;;TRUE\n\n1;6;7;2;south;;false\n");
  EXPECT_THAT(table.columns, ElementsAre("x", "y"));
  EXPECT_THAT(table.unused, ElementsAre("site", "empty"));
  EXPECT_THAT(table.cases[0].features.values(), ElementsAre(1.5, 1));
  EXPECT_EQ(table.cases[1].id, "t.csv#2");
  EXPECT_EQ(table.cases[1].group, "7");
}

TEST(NumberTable, FindsWantedColumnsByNameInAnyOrder) {
  const NumberTable table = numbers_in("Y,extra,X,label\n2,9,1,-1\n", {"x", "y"});
  EXPECT_THAT(table.cases[0].features.values(), ElementsAre(1, 2));
  EXPECT_THAT(table.unused, ElementsAre("extra"));
  EXPECT_EQ(table.cases[0].grade, Grade::exactly(0));
  EXPECT_THAT(fault_in("x,z\n1,2\n", {"x", "y"}), HasSubstr("no column named \"y\""));
}

TEST(NumberTable, AMissingValueMakesItsCaseUngradable) {
  for (const char* row : {"1,", "1", "1,NA", "1,?", "1,NaN", "1,#N/A"}) {
    const Case one = numbers_in(std::string("x,y\n1,2\n") + row).cases[1];
    EXPECT_EQ(one.status, Status::ungradable) << row;
    EXPECT_THAT(one.trouble, HasSubstr("no value for \"y\""));
  }
}

TEST(NumberTable, AFirstRowWithNoValuesIsNotItsHeader) {
  EXPECT_THAT(numbers_in("x,y\nNA,NA\n1,2\n").columns, ElementsAre("x", "y"));
}

TEST(NumberTable, RefusesWhatItWouldHaveToGuess) {
  EXPECT_THAT(fault_in("x,y\n1,2\n3,4o\n"), HasSubstr("t.csv, line 3: column \"y\""));
  EXPECT_THAT(fault_in("x,y\n1,2\n3,inf\n"), HasSubstr("line 3"));
  EXPECT_THAT(fault_in("x,y\n1,\"2,5\"\n"), HasSubstr("line 2: column \"y\""));
  EXPECT_THAT(fault_in("1,2\n3,4\n"), HasSubstr("no header row"));
  EXPECT_THAT(fault_in("x,X\n1,2\n"), HasSubstr("two columns"));
  EXPECT_THAT(fault_in("case,label\na,1\n"), HasSubstr("nor one of numbers"));
}

TEST(NumberTable, ReadsThousandsByTheDecimalMarkOfTheWholeFile) {
  const auto first = [](std::string_view text) { return numbers_in(text).cases[0].features[0]; };
  EXPECT_EQ(first("x;y\n1.250;1\n950;1,5\n"), 1250);
  EXPECT_EQ(first("x;y\n1,250;1\n950;1,5\n"), 1.25);
  EXPECT_EQ(first("x\ty\n-1,250\t1\n950\t0.125\n"), -1250);
  EXPECT_EQ(first("x\ty\n1.250\t1\n950\t0.125\n"), 1.25);
  EXPECT_EQ(first("x;y\n1.250;1\n1.250.000;2\n"), 1250);
  EXPECT_EQ(first("x;y\n1.250,5;1\n"), 1250.5);
  EXPECT_EQ(first("x,y\n1.250,1\n950,2\n"), 1.25);
  for (const char* text : {"x;y\n1.250;1\n950;2\n", "x;y\n1.250;1,5\n950;2.5\n",
                           "x;case\n1.250;1.1\n950;1.2\n", "x,y\n\"1,250\",1\n950,2\n"})
    EXPECT_THAT(fault_in(text), AllOf(HasSubstr("line 2: column \"x\""), HasSubstr("may be"))) << text;
}

TEST(Libsvm, IsKnownByItsContentAndFillsInZeros) {
  Scratch scratch;
  const fs::path path = scratch.write("data", "# note\n-1 \r\n+1 qid:p7 1:0.5 3:2 # comment\n\n-1 2:1");
  ASSERT_TRUE(is_libsvm(path));
  EXPECT_FALSE(is_libsvm(scratch.write("t.csv", "x,y\n1,2\n")));
  const NumberTable table = read_libsvm(path, {}, retinopathy());
  ASSERT_EQ(table.cases.size(), 3);
  EXPECT_THAT(table.cases[0].features.values(), ElementsAre(0, 0, 0));
  EXPECT_THAT(table.cases[1].features.values(), ElementsAre(0.5, 0, 2));
  EXPECT_EQ(table.cases[1].group, "p7");
  EXPECT_EQ(table.cases[1].grade->refers_at(retinopathy()), true);
  EXPECT_THAT(read_libsvm(path, std::vector<std::string>{"f2", "f1"}, retinopathy()).unused,
              ElementsAre("f3"));
}

TEST(Libsvm, NamesABadLineAndRefusesAHugeIndexAtOnce) {
  Scratch scratch;
  const auto fault = [&](std::string_view text) {
    return error_of([&] { std::ignore = read_libsvm(scratch.write("a.libsvm", text), {}, retinopathy()); });
  };
  EXPECT_THAT(fault("1 1:1\n3 1:1\n"), HasSubstr("a.libsvm, line 2: \"3\" is not a label"));
  EXPECT_THAT(fault("-1 1:1\n1 1:2\n0 1:3\n"), HasSubstr("line 3: both 0 and -1"));
  EXPECT_EQ(fault("0 1:1\n1 1:2\n0 1:3\n"), "no error");
  EXPECT_THAT(fault("1 1:x\n"), HasSubstr("not INDEX:VALUE"));
  EXPECT_THAT(fault("1 4000000000:1\n"), HasSubstr("past the limit"));
}

TEST(IdMatcher, KnowsWhatASpreadsheetMakesOfAnId) {
  const std::vector<std::string> cells{"7",       "12.0", "1,1", "1.23457E+16", "98765432109876500",
                                       "1.2E+11", "p7",   "8"};
  IdMatcher matcher(cells);
  for (const char* id : {"007", "12", "1.10", "12345678901234567", "98765432109876599", "120000000001", "P7",
                         "8", "80", "124000000000"})
    matcher.offer(id);
  std::vector<std::string> found;
  for (const std::string& cell : cells)
    found.insert(found.end(), matcher.lookalikes(cell).begin(), matcher.lookalikes(cell).end());
  EXPECT_THAT(found, ElementsAre("007", "12", "1.10", "12345678901234567", "98765432109876599",
                                 "120000000001", "P7"));
}

}  // namespace
}  // namespace saccade
