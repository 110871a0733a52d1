#pragma once

#include <filesystem>
#include <vector>

#include "app/server/message.h"

namespace saccade {

/// 192 random bits, in hexadecimal.
[[nodiscard]] std::string new_token();
/// The token in this file, which is made if it is missing.
[[nodiscard]] std::string token_from(const std::filesystem::path& file);

/// "https://host[:port]" as a browser writes it. Throws Error if the text is more or less than that.
[[nodiscard]] std::string origin_of(std::string_view url);

[[nodiscard]] bool is_loopback(std::string_view host);

/// Lets a request in only if it has the token, and comes from the page itself.
class AccessCheck {
 public:
  /// `origin` is where graders reach the server. Loopback names work too, with any port, as tunnels need.
  AccessCheck(std::string origin, std::string study_identity, std::string token);

  [[nodiscard]] std::string link() const { return origin_ + "/?token=" + token_; }

  /// Throws Refusal.
  void check(const Request& request) const;
  /// All of that but the token.
  void check_site(const Request& request) const;
  /// The values of this study's cookie.
  [[nodiscard]] std::vector<std::string> cookies_in(const Request& request) const;
  void set_cookie(const Request& request, const std::string& value, Response& response) const;
  [[nodiscard]] bool is_token(std::string_view given) const;

  /// After the link, a cookie holds the token.
  void hand_over_token(const Request& request, Response& response) const;

 private:
  /// That of the page which this Host serves, or empty if it is none of ours.
  [[nodiscard]] std::string origin_for(const Request& request) const;

  std::string origin_;
  std::string identity_;
  std::string token_;
  std::string cookie_name_;  ///< Cookies are shared by all ports of a host, so each study has its own.
};

}  // namespace saccade
