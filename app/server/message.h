#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/error.h"

namespace saccade {

struct Request {
  using Fields = std::map<std::string, std::string, std::less<>>;

  std::string method;
  std::string path;
  Fields query;
  Fields headers;  ///< By their names in lower case.
  std::string body;

  struct Upload {
    std::string field;
    std::string name;
    std::string_view bytes;
  };
  std::vector<Upload> uploads;  ///< Of a form. Its other fields are in `query`.
  std::string account;          ///< If someone is logged in, they are the grader, whatever the request says.

  [[nodiscard]] bool is_form() const { return header("content-type").starts_with("multipart/form-data"); }
  /// Empty if it is absent.
  [[nodiscard]] std::string_view header(std::string_view name) const { return found_in(headers, name); }
  [[nodiscard]] std::string_view parameter(std::string_view name) const { return found_in(query, name); }

 private:
  static std::string_view found_in(const Fields& fields, std::string_view name) {
    const auto found = fields.find(name);
    return found == fields.end() ? std::string_view() : found->second;
  }
};

struct Response {
  std::string body;
  std::string type = "text/plain; charset=utf-8";
  int status = 200;
  Request::Fields headers;
};

/// The page gives up on an act that gets a status from 400 to 499, except 401 and 403, and tries others
/// again.
class Refusal : public Error {
 public:
  Refusal(int code, std::string_view reason) : Error("{}", reason), status(code) {}

  int status;
};

}  // namespace saccade
