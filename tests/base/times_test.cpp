#include "base/times.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

TEST(Times, AreOrderedOnlyWhereThatIsCertain) {
  for (const auto& [one, other] :
       std::vector<std::pair<const char*, const char*>>{{"2026-12-01T10:00:00Z", "2026-12-01T10:00:01.5Z"},
                                                        {"2026-12-01T10:00:00+02:00", "2026-12-01T09:00:00Z"},
                                                        {"9.1.2026", "10.1.2026 08:00"},
                                                        {"1/9/2026 11:00 AM", "1/9/2026 1:00 PM"},
                                                        {"13/1/2026", "2/2/2026"},
                                                        {"31 Dec 2025", "2026/01/01"}}) {
    EXPECT_TRUE(certainly_earlier(one, other)) << one;
    EXPECT_FALSE(certainly_earlier(other, one)) << one;
  }
  for (const auto& [one, other] :
       std::vector<std::pair<const char*, const char*>>{{"1/2/2026", "2/1/2026"},
                                                        {"2026-12-01", "2026-12-01 10:00"},
                                                        {"2026-12-01 08:00", "2026-12-01T10:00:00Z"},
                                                        {"soon", "2026-12-01"}})
    EXPECT_FALSE(certainly_earlier(one, other) || certainly_earlier(other, one)) << one;
}

TEST(Times, InAVideoAreSecondsOrAClock) {
  EXPECT_EQ(parse_duration("83.5", false), 83.5);
  EXPECT_EQ(parse_duration("1:23,5", true), 83.5);
  EXPECT_EQ(parse_duration("1:01:23", false), 3683);
  for (const char* bad : {"", "1:75", "-1", "1:1:1:1", "1m"})
    EXPECT_EQ(parse_duration(bad, false), std::nullopt) << bad;
}

}  // namespace

}  // namespace saccade
