#pragma once

namespace saccade {

class Database;

/// Fills the empty tables of today's format from a study of format 1, which is attached as `old`. Throws
/// Error unless the result is sound and has every row.
void copy_format_1(Database& copy);

}  // namespace saccade
