#include "app/server/access_check.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>

#include "base/files.h"
#include "base/text.h"

namespace saccade {
namespace {

constexpr std::size_t kTokenBytes = 24;

std::string_view without_port(std::string_view authority) {
  const std::size_t colon = authority.rfind(':');
  const bool has_port = colon != std::string_view::npos &&
                        authority.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
  return has_port ? authority.substr(0, colon) : authority;
}

}  // namespace

std::string new_token() {
  std::array<unsigned char, kTokenBytes> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw Error("the system gives no random numbers.");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string token_from(const std::filesystem::path& file) {
  if (!exists(file)) write_file(file, new_token() + "\n");
  std::string token(is_regular_file(file) && file_size(file) < 256 ? trimmed(read_file(file)) : "");
  if (token.size() != 2 * kTokenBytes || token.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw Error("{}: this holds no token. Name a new file, and Saccade will write one there.", file.string());
  return token;
}

std::string origin_of(std::string_view url) {
  const std::string text = lower_case(url);
  std::smatch parts;
  if (text.size() > 300 ||
      !std::regex_match(text, parts,
                        std::regex(R"((https?)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?/?)")))
    throw Error(R"("{}" is not an address such as https://grading.example.org, with no path.)", url);
  const bool usual_port = parts[3] == (parts[1] == "https" ? ":443" : ":80");
  return fmt::format("{}://{}{}", parts.str(1), parts.str(2), usual_port ? "" : parts.str(3));
}

bool is_loopback(std::string_view host) {
  in_addr address{};
  return host == "localhost" || host == "[::1]" || host == "::1" ||
         (inet_pton(AF_INET, std::string(host).c_str(), &address) == 1 &&
          ntohl(address.s_addr) >> 24U == 127);
}

AccessCheck::AccessCheck(std::string origin, std::string study_identity, std::string token)
    : origin_(std::move(origin)),
      identity_(std::move(study_identity)),
      token_(std::move(token)),
      cookie_name_("saccade-" + identity_ + "=") {}

/// It takes as long wherever the first wrong character is.
bool AccessCheck::is_token(std::string_view given) const {
  if (given.size() != token_.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ token_[i]);
  return difference == 0;
}

std::vector<std::string> AccessCheck::cookies_in(const Request& request) const {
  std::istringstream cookies{std::string(request.header("cookie"))};
  std::vector<std::string> values;
  for (std::string cookie; std::getline(cookies >> std::ws, cookie, ';');) {
    if (cookie.starts_with(cookie_name_)) values.push_back(cookie.substr(cookie_name_.size()));
  }
  return values;
}

std::string AccessCheck::origin_for(const Request& request) const {
  const std::string host = lower_case(request.header("host"));
  if (host == origin_.substr(origin_.find("//") + 2)) return origin_;
  return is_loopback(without_port(host)) ? "http://" + host : "";
}

void AccessCheck::check(const Request& request) const {
  if (!is_token(request.parameter("token")) &&
      std::ranges::none_of(cookies_in(request), [&](const std::string& value) { return is_token(value); }))
    throw Refusal(401, "Open the link that \"saccade grade\" printed when it last started.");
  check_site(request);
}

void AccessCheck::check_site(const Request& request) const {
  // Another site's name may be made to point here, and another site's page may send requests here.
  const std::string own = origin_for(request);
  if (own.empty()) throw Refusal(403, "The server does not go by this name. Start it with --url.");
  const std::string_view origin = request.header("origin");
  const bool changes = request.method != "GET" && request.method != "HEAD";
  if (origin != own && (changes || !origin.empty()))
    throw Refusal(403, "The request comes from another site.");
  // A tab may have stayed open while another study took over the port.
  const std::string_view study = request.header("saccade-study");
  if (study != identity_ && (changes || !study.empty()))
    throw Refusal(403, "The server now has another study than this page.");
}

void AccessCheck::hand_over_token(const Request& request, Response& response) const {
  if (is_token(request.parameter("token"))) set_cookie(request, token_, response);
}

void AccessCheck::set_cookie(const Request& request, const std::string& value, Response& response) const {
  response.headers["Set-Cookie"] =
      fmt::format("{}{}; Path=/; HttpOnly; SameSite=Strict{}", cookie_name_, value,
                  origin_for(request).starts_with("https:") ? "; Secure" : "");
}

}  // namespace saccade
