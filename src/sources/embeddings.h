#pragma once

#include <filesystem>
#include <span>

#include "sources/number_table.h"

namespace saccade {

// Rows of numbers that another program made of pictures.

/// The table's columns that are numbered like emb_0, emb_1 and so on, if there are eight at least.
[[nodiscard]] std::vector<std::string> embedding_columns(const CsvReader& table);

/// The rows of a NumPy file. A table with as many rows may give their ids, groups and grades.
[[nodiscard]] NumberTable read_embeddings(const std::filesystem::path& npy, const CsvReader* table,
                                          std::span<const std::string> wanted, const Question& question);

/// If the table has the column `image`, gives each case its row's picture, which is only ever shown.
void attach_pictures(const CsvReader& table, std::span<Case> cases, const std::filesystem::path& folder);

}  // namespace saccade
