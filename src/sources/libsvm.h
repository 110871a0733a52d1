#pragma once

#include "sources/number_table.h"

namespace saccade {

/// Whether the file is named as LIBSVM data, or starts like it.
[[nodiscard]] bool is_libsvm(const std::filesystem::path& path);

/// Reads lines of `LABEL [qid:GROUP] INDEX:VALUE ...`, where 1 is suspect and either 0 or -1 normal. Index 7
/// is the column "f7", and an index that a line leaves out is zero. `wanted` is as for read_number_table. If
/// a label is given as `positive`, every other is normal.
[[nodiscard]] NumberTable read_libsvm(const std::filesystem::path& path, std::span<const std::string> wanted,
                                      const Question& question, std::string_view positive = "");

}  // namespace saccade
