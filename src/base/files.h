#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace saccade {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// A file that only its owner can read, and that appears under its name only once it is whole.
/// It never replaces a study. All methods throw Error with the path and the cause.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  /// Without commit(), nothing is left behind and an older file of that name stays as it was.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::string draft_;
  File file_;
};

/// The number in a study's header that marks it as one: "SACC".
constexpr std::uint32_t kStudyMark = 0x53414343;

/// The format version, if the file is a study.
[[nodiscard]] std::optional<std::uint32_t> study_format(const std::filesystem::path& path);

/// Throws what writing there would, so that a long job can fail before it starts.
void check_writable(const std::filesystem::path& path);

/// Throws Error if writing `output` would replace one of `inputs`.
void refuse_to_overwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

/// The same from any working folder.
[[nodiscard]] std::filesystem::path lasting_path(const std::filesystem::path& path);

void write_file(const std::filesystem::path& path, std::string_view bytes);
/// Once this returns, the file and its name in its folder outlast a power cut. Throws Error otherwise.
void sync_file(const std::filesystem::path& path);
/// At most a hundred bytes of the text, safe as part of a file's name.
[[nodiscard]] std::string plain_name(std::string text);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Creates the folder and its missing parents, for their owner only.
void make_private_folder(const std::filesystem::path& path);

}  // namespace saccade
