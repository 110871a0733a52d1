#include "media/decode/container_check.h"

#include <algorithm>

namespace saccade {
namespace {
using namespace std::string_view_literals;

template <typename T>
T little_endian_at(ExtentReader& bytes, std::uint64_t position) {
  T value = 0;
  bytes.read(position, std::span(reinterpret_cast<char*>(&value), sizeof value));
  return value;
}

std::uint64_t big_endian_at(ExtentReader& bytes, std::uint64_t position, std::uint64_t count) {
  std::uint64_t value = 0;
  for (const char byte : bytes.read(position, count)) value = value << 8U | static_cast<std::uint8_t>(byte);
  return value;
}

bool is_chunk_name(std::string_view name) {
  return name.size() == 4 && std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; });
}

}  // namespace

bool avi_is_whole(ExtentReader& bytes) {
  std::uint64_t position = 0;
  while (bytes.read(position, 4) == "RIFF") {
    // A recorder that wrote to a pipe, or was stopped, never filled in the length.
    const auto stated = little_endian_at<std::uint32_t>(bytes, position + 4);
    const std::uint64_t end = stated == 0 || stated == UINT32_MAX ? bytes.size() : position + 8 + stated;
    for (position += 12; position + 1 < end;) {
      const std::string name = bytes.read(position, 4);
      if (position + 8 > bytes.size() || !is_chunk_name(name)) return false;
      const std::uint64_t length =
          name == "LIST" || name == "RIFF" ? 4 : little_endian_at<std::uint32_t>(bytes, position + 4);
      position += 8 + length + length % 2;
    }
  }
  return position <= bytes.size() + 1;
}

bool mp4_fragments_are_whole(ExtentReader& bytes) {
  bool fragmented = false;
  for (std::uint64_t position = 0, length = 0; position < bytes.size(); position += length) {
    const std::string name = bytes.read(position + 4, 4);
    fragmented = fragmented || name == "moof";
    length = big_endian_at(bytes, position, 4);
    if (length == 1) length = big_endian_at(bytes, position + 8, 8);
    if (length == 0) length = bytes.size() - position;
    if (!is_chunk_name(name) || length < 8 || length > bytes.size() - position) return !fragmented;
  }
  return true;
}

bool asf_is_whole(ExtentReader& bytes, std::uint64_t packet_size) {
  constexpr std::uint64_t kGuid = 16;
  constexpr std::uint64_t kDataHeader = 50;
  constexpr std::uint8_t kPacketStart = 0x82;  // two bytes of error correction follow
  const auto data = little_endian_at<std::uint64_t>(bytes, kGuid);
  const auto length = little_endian_at<std::uint64_t>(bytes, data + kGuid);
  if (data > bytes.size() || length > bytes.size() - data) return false;
  const std::uint64_t first = data + kDataHeader;
  if (packet_size == 0 || little_endian_at<std::uint8_t>(bytes, first) != kPacketStart) return true;
  // A broadcast states no length, and its packets end at the file's end or at its index.
  const bool stated = length > kDataHeader;
  std::uint64_t position = first;
  for (; position + packet_size <= (stated ? data + length : bytes.size()); position += packet_size) {
    if (little_endian_at<std::uint8_t>(bytes, position) != kPacketStart)
      return !stated && bytes.read(position, 4) == "\x90\x08\x00\x33"sv;
  }
  return stated || little_endian_at<std::uint8_t>(bytes, position) != kPacketStart;
}

}  // namespace saccade
