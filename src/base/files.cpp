#include "base/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <sqlite3.h>
#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iterator>
#include <sstream>

#include "base/error.h"

namespace saccade {
namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  // Renaming over a device or a pipe would destroy it.
  if (std::error_code ignored; fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
    throw Error("{}: cannot write there, since it is not an ordinary file.", path_.string());
  }
  if (study_format(path_))
    throw Error("{}: this is a study, and would be overwritten. Choose another output.", path_.string());
  make_private_folder(path_.parent_path());
  draft_ = (path_.parent_path() / ".saccade-draft-XXXXXX").string();
  const int descriptor = mkstemp(draft_.data());  // mode 0600
  if (descriptor < 0) fail();
  file_.reset(fdopen(descriptor, "wb"));
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::commit() {
  if (std::fclose(file_.release()) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const { throw Error("{}: cannot write: {}.", path_.string(), std::strerror(errno)); }

std::optional<std::uint32_t> study_format(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return std::nullopt;
  // SQLite's header holds the user version at byte 60 and the application id at 68.
  std::array<unsigned char, 72> header{};
  // Closing a file drops the process's locks on it, which another thread may hold. Only SQLite's own close
  // waits.
  sqlite3* connection = nullptr;
  sqlite3_file* file = nullptr;
  if (sqlite3_open_v2(fs::absolute(path).c_str(), &connection, SQLITE_OPEN_READONLY, nullptr) == SQLITE_OK &&
      sqlite3_file_control(connection, nullptr, SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK)
    file->pMethods->xRead(file, header.data(), header.size(), 0);
  sqlite3_close(connection);
  if (std::memcmp(header.data(), "SQLite format 3", 16) != 0 ||
      boost::endian::load_big_u32(&header[68]) != kStudyMark)
    return std::nullopt;
  return boost::endian::load_big_u32(&header[60]);
}

void check_writable(const fs::path& path) { const OutputFile abandoned(path); }

void refuse_to_overwrite(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code ignored;
  const auto is_output = [&](const fs::path& input) { return fs::equivalent(input, output, ignored); };
  if (fs::exists(output, ignored) && std::ranges::any_of(inputs, is_output))
    throw Error("{}: this is an input, and would be overwritten. Choose another output.", output.string());
}

fs::path lasting_path(const fs::path& path) {
  std::error_code fault;
  const fs::path found = fs::canonical(path, fault);
  return fault && !path.empty() ? fs::absolute(path) : found;
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void sync_file(const fs::path& path) {
  for (const fs::path& one : {path, fs::absolute(path).parent_path()}) {
    const File file(std::fopen(one.c_str(), "re"));
    if (!file || (fsync(fileno(file.get())) != 0 && errno != EINVAL))
      throw Error("{}: cannot write: {}.", path.string(), std::strerror(errno));
  }
}

std::string plain_name(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c >= 128 || (std::isalnum(c) == 0 && c != '-'); }, '_');
  return text.substr(text.size() - std::min<std::size_t>(text.size(), 100));
}

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("{}: {}.", path.string(), std::strerror(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void make_private_folder(const fs::path& path) {
  std::error_code ignored;
  if (path.empty() || fs::is_directory(path, ignored)) return;
  make_private_folder(path.parent_path());
  if (mkdir(path.c_str(), S_IRWXU) == 0) return;
  const int cause = errno;
  if (fs::is_directory(path, ignored)) return;
  throw Error("{}: cannot create the folder: {}.", path.string(), std::strerror(cause));
}

}  // namespace saccade
