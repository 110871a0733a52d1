#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

// The part of Mustache that the pages use: {{text}}, {{{html}}}, {{#sections}}, {{^inverted}} and
// {{>partials}}. No library for it is in both Debian and conda-forge.
namespace saccade::mustache {

struct data;
using list = std::vector<data>;
using object = std::map<std::string, data, std::less<>>;

struct data {
  data(bool flag) : present(flag) {}
  data(std::string value) : text(std::move(value)) {}
  data(const char* value) : text(value) {}
  data(list values) : present(!values.empty()), items(std::move(values)) {}
  data(object values) : fields(std::move(values)) {}

  bool present = true;
  std::string text;
  list items;
  object fields;
};

/// Gives a partial's template by its name.
using Partials = std::function<std::string_view(std::string_view)>;

/// Values are never read as templates. A name that has none is false and empty.
[[nodiscard]] std::string render(std::string_view text, const data& values, const Partials& partials);

}  // namespace saccade::mustache
