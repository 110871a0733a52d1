// Each folder of tests/fuzz holds a parser's starting points, and every input that once broke it.

#include "base/files.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

TEST(FuzzFindings, AreReadOrRefused) {
  for (const char* parser : {"table", "libsvm", "model", "request"}) {
    int count = 0;
    for (const fs::path& file : fs::directory_iterator(fs::path(SACCADE_SOURCE) / "tests/fuzz" / parser)) {
      EXPECT_NO_THROW(feed_parser(parser, read_file(file))) << file;
      ++count;
    }
    EXPECT_GT(count, 0) << parser;
  }
}

}  // namespace
}  // namespace saccade
