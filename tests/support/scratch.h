#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace saccade {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// A folder that lasts as long as the test.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  fs::path operator/(const fs::path& name) const { return path_ / name; }
  fs::path write(const fs::path& name, std::string_view bytes);

 private:
  fs::path path_;
};

/// The message of the Error that `action` throws, or "no error".
template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& fault) {
    return fault.what();
  }
  return "no error";
}

using Record = std::map<std::string, std::string>;
[[nodiscard]] std::vector<Record> read_records(const fs::path& csv);

/// $SACCADE_DATA, else ../shared/data beside the sources.
[[nodiscard]] fs::path real_data();

class WithRealData : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::is_directory(real_data())) GTEST_SKIP() << "skipped: there is no real data in " << real_data();
  }
};

}  // namespace saccade
