#include "app/server/http.h"

#include <httplib.h>
#include <poll.h>

#include <charconv>

#include "base/text.h"
#include "study/store/cases.h"

namespace saccade {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t kThreads = 128;  ///< Each open connection holds one, and a browser opens six.

/// A socket from which a request may take only so many bytes, within only so much time. httplib itself would
/// read a line, a list of headers or a chunked body of any length.
class MeteredStream : public httplib::Stream {
 public:
  explicit MeteredStream(int socket) : socket_(socket) {}

  void allow(std::size_t bytes, Clock::duration time) {
    std::tie(allowed_, deadline_) = std::pair(bytes, Clock::now() + time);
  }
  [[nodiscard]] std::size_t allowed() const { return allowed_; }

  [[nodiscard]] bool is_readable() const override {
    return next_ < end_ || ready(POLLIN, deadline_ - Clock::now());
  }
  [[nodiscard]] bool is_writable() const override { return ready(POLLOUT, 30s); }

  ssize_t read(char* bytes, std::size_t size) override {
    if (allowed_ == 0 || !is_readable()) return -1;
    if (next_ == end_) {
      const ssize_t received = recv(socket_, buffer_.data(), buffer_.size(), 0);
      if (received <= 0) return received;
      std::tie(next_, end_) = std::pair(0, received);
    }
    const std::size_t count = std::min({size, allowed_, end_ - next_});
    std::copy_n(&buffer_[next_], count, bytes);
    next_ += count;
    allowed_ -= count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    return is_writable() ? send(socket_, bytes, size, MSG_NOSIGNAL) : -1;
  }

  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] int socket() const override { return socket_; }

 private:
  [[nodiscard]] bool ready(short events, Clock::duration wait) const {
    pollfd watched{socket_, events, 0};
    return wait > 0s &&
           poll(&watched, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(wait).count())) >
               0;
  }

  int socket_;
  std::size_t allowed_ = 0;
  Clock::time_point deadline_;
  std::array<char, 1 << 16> buffer_{};
  std::size_t next_ = 0;
  std::size_t end_ = 0;
};

/// Nothing unless the request states it plainly.
std::optional<std::size_t> length_of_body(const httplib::Request& request) {
  const std::size_t stated = request.get_header_value_count("Content-Length");
  if (request.has_header("Transfer-Encoding") || stated > 1) return std::nullopt;
  if (stated == 0) return request.method == "POST" ? std::nullopt : std::optional<std::size_t>(0);
  const std::string text = request.get_header_value("Content-Length");
  std::size_t length = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), length);
  return fault == std::errc{} && end == text.data() + text.size() ? std::optional(length) : std::nullopt;
}

bool is_form(const httplib::Request& request) {
  return request.get_header_value("Content-Type").starts_with("multipart/form-data");
}

void check_body(const httplib::Request& request, bool takes_files) {
  const std::optional<std::size_t> length = length_of_body(request);
  if (!length) throw Refusal(411, "The request must state its length.");
  if (*length > (takes_files ? HttpServer::kMostUploadBytes : HttpServer::kMostBodyBytes))
    throw Refusal(413, "The request is too large.");
  if (takes_files && is_form(request) && !request.has_header("Content-Encoding")) return;
  if (takes_files) throw Refusal(415, "The request must be multipart/form-data.");
  if (request.has_header("Content-Encoding") ||
      !request.get_header_value("Content-Type").starts_with("application/json"))
    throw Refusal(415, "The request must be plain JSON.");
}

Request plain(const httplib::Request& given) {
  Request request{given.method, given.path, {given.params.begin(), given.params.end()}, {}, given.body};
  for (const auto& [name, value] : given.headers) {
    std::string& joined = request.headers[lower_case(name)];
    joined.append(joined.empty() ? "" : "; ").append(value);
  }
  for (const auto& [field, part] : given.files) {
    if (part.filename.empty()) {
      request.query[field] = part.content;
    } else {
      request.uploads.push_back({field, part.filename, part.content});
    }
  }
  return request;
}

/// Returns false if `answer` has none yet.
bool respond(httplib::Response& out, const std::function<std::optional<Response>()>& answer) {
  std::optional<Response> response;
  try {
    response = answer();
  } catch (const Refusal& refusal) {
    response = {.body = refusal.what(), .status = refusal.status};
  } catch (const NoSuchCase&) {
    response = {.body = "The study has no such case. It may have been removed.", .status = 404};
  } catch (const std::exception& fault) {
    response = {.body = fault.what(), .status = 500};
  }
  if (!response) return false;
  out.status = response->status;
  out.body = std::move(response->body);
  out.set_header("Content-Type", response->type);
  for (const auto& [name, value] : response->headers) {
    out.headers.erase(name);
    out.set_header(name, value);
  }
  return true;
}

}  // namespace

class HttpServer::Bounded : public httplib::Server {
 public:
  /// httplib's backlog of five would make a sixth new connection wait a second.
  void lengthen_backlog() { ::listen(svr_sock_, SOMAXCONN); }

  /// Unlike httplib's own stop(), this also works just before it listens.
  void shut() {
    const int socket = svr_sock_.exchange(INVALID_SOCKET);
    shutdown(socket, SHUT_RDWR);
    close(socket);
  }

 private:
  bool awaits_request(MeteredStream& stream) const {
    for (const auto end = Clock::now() + 5s; svr_sock_ != INVALID_SOCKET && Clock::now() < end;) {
      stream.allow(0, 200ms);
      if (stream.is_readable()) return true;
    }
    return false;
  }

  /// Later versions of httplib take the two addresses as well.
  template <typename Stream>
  bool answer(Stream& stream, bool& closed, const std::function<void(httplib::Request&)>& prepare) {
    if constexpr (requires { process_request(stream, false, closed, prepare); }) {
      return process_request(stream, false, closed, prepare);
    } else {
      return process_request(stream, "", 0, "", 0, false, closed, prepare);
    }
  }

  bool process_and_close_socket(int socket) override {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    MeteredStream stream(socket);
    for (bool in_step = true, closed = false; in_step && !closed && awaits_request(stream);) {
      stream.allow(kMostHeadBytes, 10s);
      in_step = false;
      const bool sent = answer(stream, closed, [&](httplib::Request& request) {
        const std::size_t length = length_of_body(request).value_or(SIZE_MAX);
        in_step = length <= (is_form(request) ? kMostUploadBytes : kMostBodyBytes);
        stream.allow(in_step ? length : 0, is_form(request) ? 300s : 10s);
        request.ranges.clear();
        request.headers.erase("Accept-Encoding");  // httplib's Brotli takes far longer than the sending
      });
      // A body that was left unread would pass for the next request.
      in_step = in_step && sent && stream.allowed() == 0;
    }
    // Closing with bytes unread resets the connection, and the client may then never see its refusal.
    shutdown(socket, SHUT_WR);
    stream.allow(1 << 20, 200ms);
    for (std::array<char, 4096> unread{}; stream.read(unread.data(), unread.size()) > 0;) continue;
    return close(socket) == 0;
  }
};

HttpServer::HttpServer() : server_(std::make_unique<Bounded>()) {
  server_->new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server_->set_tcp_nodelay(true);
  server_->set_keep_alive_max_count(1'000'000);
  // httplib's default is SO_REUSEPORT, with which a second server would silently share the port.
  server_->set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server_->set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
       {"Cache-Control", "no-store"},
       {"Cross-Origin-Opener-Policy", "same-origin"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "strict-origin"},
       {"X-Content-Type-Options", "nosniff"}});
}

HttpServer::~HttpServer() = default;

std::optional<int> HttpServer::bind(const std::string& address, int port) {
  if (port == 0) {
    port = server_->bind_to_any_port(address, AI_NUMERICHOST);
  } else if (!server_->bind_to_port(address, port, AI_NUMERICHOST)) {
    port = -1;
  }
  if (port < 0) return std::nullopt;
  server_->lengthen_backlog();
  return port;
}

void HttpServer::serve(const Guard& guard, const Handler& handle) {
  using Handled = httplib::Server::HandlerResponse;
  server_->set_pre_routing_handler([&](const httplib::Request& given, httplib::Response& out) {
    const bool answered = respond(out, [&]() -> std::optional<Response> {
      const Request request = plain(given);
      const bool takes_files = guard(request);
      if (given.method != "POST") return handle(request);
      check_body(given, takes_files);
      return std::nullopt;
    });
    return answered ? Handled::Handled : Handled::Unhandled;
  });
  // A refused request may leave its body unread, and then its connection ends. A client that was not told so
  // would send its next request into the closing socket.
  server_->set_post_routing_handler([](const httplib::Request& given, httplib::Response& out) {
    if (out.status < 400 && (given.method == "POST" || length_of_body(given) == 0)) return;
    out.headers.erase("Keep-Alive");
    if (!out.has_header("Connection")) out.set_header("Connection", "close");
  });
  server_->Post("/[a-z1/-]{1,40}", [&](const httplib::Request& given, httplib::Response& out) {
    respond(out, [&] { return handle(plain(given)); });
  });
  server_->listen_after_bind();
}

void HttpServer::stop() { server_->shut(); }

}  // namespace saccade
