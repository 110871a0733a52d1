#pragma once

#include <sys/file.h>

#include "base/files.h"
#include "base/hash.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {

/// The features of a table of the real data. They take a minute, so the tests of one build share them.
inline fs::path real_features(const fs::path& table) {
  const fs::path folder = fs::path(SACCADE_PROGRAM).parent_path() / "real-features";
  const std::string inputs =
      hash_of_file(SACCADE_PROGRAM) + hash_of_file(SACCADE_WORKER) + hash_of_file(real_data() / table);
  fs::path features = folder / fmt::format("{:x}.csv", hash_of(inputs));
  make_private_folder(folder);
  const File lock(std::fopen(folder.c_str(), "re"));
  flock(fileno(lock.get()), LOCK_EX);
  if (!fs::exists(features)) {
    EXPECT_EQ(run_saccade({"features", real_data() / table, "-o", features}).status, 0);
  }
  return features;
}

}  // namespace saccade
