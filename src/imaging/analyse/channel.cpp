#include "imaging/analyse/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <nlohmann/json.hpp>

#include "imaging/analyse/summary_bytes.h"

namespace saccade {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Speck, kind, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Wanted, dust, findings, report_picture, sheet, masks, view_side)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, x, y, area, probability, type)

namespace {

using Json = nlohmann::json;
using Deadline = Channel::Clock::time_point;

std::string cbor_of(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

bool fill(int socket, std::span<char> bytes, Deadline deadline) {
  while (!bytes.empty()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Channel::Clock::now()).count();
    pollfd watched{socket, POLLIN, 0};
    if (poll(&watched, 1, static_cast<int>(std::clamp<std::int64_t>(left, 0, 60'000))) <= 0) {
      if (left <= 0) return false;
      continue;
    }
    const ssize_t received = recv(socket, bytes.data(), bytes.size(), 0);
    if (received == 0 || (received < 0 && errno != EINTR)) return false;
    bytes = bytes.subspan(std::max<ssize_t>(received, 0));
  }
  return true;
}

Json binary(const std::string& bytes) { return Json::binary({bytes.begin(), bytes.end()}); }
std::string bytes_of(const Json& value) { return {value.get_binary().begin(), value.get_binary().end()}; }

}  // namespace

Channel::~Channel() { close(socket_); }

void Channel::send_bytes(std::string_view message) const {
  const auto length = static_cast<std::uint32_t>(message.size());
  const std::string bytes =
      std::string(reinterpret_cast<const char*>(&length), sizeof length).append(message);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    rest.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

std::optional<std::string> Channel::receive_bytes(Deadline deadline) const {
  std::uint32_t length = 0;
  if (!fill(socket_, {reinterpret_cast<char*>(&length), sizeof length}, deadline)) return std::nullopt;
  std::string bytes(length, '\0');
  if (!fill(socket_, bytes, deadline)) return std::nullopt;
  return bytes;
}

void Channel::send(const PhotoRequest& request) const {
  send_bytes(cbor_of({{"path", binary(request.path)}, {"wanted", request.wanted}}));
}

void Channel::send(const PhotoResult& result) const { send_bytes(serialise(result)); }

std::string serialise(const Wanted& wanted) { return cbor_of(wanted); }

std::string serialise(const PhotoResult& result) {
  Json message{{"summary", binary(serialise(result.summary))},
               {"findings", result.findings},
               {"own_width", result.own_width},
               {"pictures", Json::object()}};
  for (const auto& [name, bytes] : result.pictures) message["pictures"][name] = binary(bytes);
  return cbor_of(message);
}

std::optional<PhotoRequest> Channel::receive_request() const {
  const std::optional<std::string> bytes = receive_bytes(Deadline::max());
  if (!bytes) return std::nullopt;
  const Json message = Json::from_cbor(*bytes);
  return PhotoRequest{bytes_of(message.at("path")), message.at("wanted")};
}

std::optional<PhotoResult> Channel::receive_result(Clock::time_point deadline) const {
  const std::optional<std::string> bytes = receive_bytes(deadline);
  return bytes ? std::optional(parse_result(*bytes)) : std::nullopt;
}

PhotoResult parse_result(std::string_view cbor) {
  const Json message = Json::from_cbor(cbor);
  PhotoResult result{parse_summary(bytes_of(message.at("summary"))), {}, {}};
  message.at("own_width").get_to(result.own_width);
  message.at("findings").get_to(result.findings);
  for (const auto& [name, bytes] : message.at("pictures").items()) result.pictures[name] = bytes_of(bytes);
  return result;
}

}  // namespace saccade
