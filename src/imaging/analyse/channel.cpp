#include "imaging/analyse/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <nlohmann/json.hpp>

#include "imaging/analyse/summary_bytes.h"

namespace saccade {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Wanted, findings, report_picture, sheet, masks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, x, y, area, probability)

namespace {

using Json = nlohmann::json;
using Deadline = Channel::Clock::time_point;

void send_message(int socket, const Json& message) {
  std::string bytes(sizeof(std::uint32_t), '\0');
  Json::to_cbor(message, bytes);
  const auto length = static_cast<std::uint32_t>(bytes.size() - sizeof(std::uint32_t));
  std::memcpy(bytes.data(), &length, sizeof length);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    rest.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

bool receive_bytes(int socket, std::span<char> bytes, Deadline deadline) {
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

std::optional<Json> receive_message(int socket, Deadline deadline) {
  std::uint32_t length = 0;
  if (!receive_bytes(socket, {reinterpret_cast<char*>(&length), sizeof length}, deadline))
    return std::nullopt;
  std::string bytes(length, '\0');
  if (!receive_bytes(socket, bytes, deadline)) return std::nullopt;
  return Json::from_cbor(bytes);
}

Json binary(const std::string& bytes) { return Json::binary({bytes.begin(), bytes.end()}); }
std::string bytes_of(const Json& value) { return {value.get_binary().begin(), value.get_binary().end()}; }

}  // namespace

Channel::~Channel() { close(socket_); }

void Channel::send(const PhotoRequest& request) const {
  send_message(socket_, {{"path", binary(request.path)}, {"wanted", request.wanted}});
}

void Channel::send(const PhotoResult& result) const {
  Json message{{"summary", binary(serialise(result.summary))},
               {"findings", result.findings},
               {"pictures", Json::object()}};
  for (const auto& [name, bytes] : result.pictures) message["pictures"][name] = binary(bytes);
  send_message(socket_, message);
}

std::optional<PhotoRequest> Channel::receive_request() const {
  const std::optional<Json> message = receive_message(socket_, Deadline::max());
  if (!message) return std::nullopt;
  return PhotoRequest{bytes_of(message->at("path")), message->at("wanted")};
}

std::optional<PhotoResult> Channel::receive_result(Clock::time_point deadline) const {
  const std::optional<Json> message = receive_message(socket_, deadline);
  if (!message) return std::nullopt;
  PhotoResult result{parse_summary(bytes_of(message->at("summary"))), {}, {}};
  message->at("findings").get_to(result.findings);
  for (const auto& [name, bytes] : message->at("pictures").items()) result.pictures[name] = bytes_of(bytes);
  return result;
}

}  // namespace saccade
