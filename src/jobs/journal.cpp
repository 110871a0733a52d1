#include "jobs/journal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "base/hash.h"

namespace saccade {
namespace {

struct Head {
  std::uint32_t key_size;
  std::uint32_t size;
  std::uint64_t checksum;
};

}  // namespace

Journal::Journal(std::filesystem::path path, std::string version)
    : path_(std::move(path)), version_(std::move(version)) {
  const int descriptor =
      open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
  if (descriptor < 0) throw Error("{}: cannot write: {}.", path_.string(), std::strerror(errno));
  file_.reset(fdopen(descriptor, "a"));
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("{}: another run is writing here.", path_.string());
  index_entries();
}

Journal::~Journal() {
  if (std::error_code ignored; is_empty(path_, ignored)) remove(path_, ignored);
}

void Journal::index_entries() {
  const auto length = static_cast<std::int64_t>(file_size(path_));
  std::int64_t end = 0;
  for (Head head{}; pread(fileno(file_.get()), &head, sizeof head, end) == sizeof head;) {
    const std::int64_t key_at = end + static_cast<std::int64_t>(sizeof head);
    if (key_at + head.key_size + head.size > length) break;
    const Extent extent{key_at + head.key_size, head.size};
    std::string key = read({key_at, head.key_size});
    if (hash_of(read(extent), hash_of(key)) != head.checksum) break;
    earlier_.insert_or_assign(std::move(key), extent);
    end = extent.offset + head.size;
  }
  resize_file(path_, end);
}

std::string Journal::read(Extent extent) const {
  std::string bytes(extent.size, '\0');
  if (pread(fileno(file_.get()), bytes.data(), bytes.size(), extent.offset) != std::ssize(bytes))
    throw Error("{}: cannot read. Delete it to start afresh.", path_.string());
  return bytes;
}

std::string Journal::get(const std::string& key) const { return read(earlier_.at(version_ + key)); }

void Journal::keep(const std::string& key, std::string_view bytes) {
  const std::string full_key = version_ + key;
  const Head head{static_cast<std::uint32_t>(full_key.size()), static_cast<std::uint32_t>(bytes.size()),
                  hash_of(bytes, hash_of(full_key))};
  const std::string entry =
      std::string(reinterpret_cast<const char*>(&head), sizeof head).append(full_key).append(bytes);
  if (std::fwrite(entry.data(), entry.size(), 1, file_.get()) != 1 || std::fflush(file_.get()) != 0)
    throw Error("{}: cannot write: {}. The same command resumes from here.", path_.string(),
                std::strerror(errno));
}

}  // namespace saccade
