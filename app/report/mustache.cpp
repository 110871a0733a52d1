#include "app/report/mustache.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace saccade::mustache {
namespace {

std::string escaped(std::string_view text) {
  static const std::map<char, std::string_view> entities{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&apos;"}};
  std::string html;
  for (const char c : text) {
    const auto entity = entities.find(c);
    html += entity == entities.end() ? std::string_view(&c, 1) : entity->second;
  }
  return html;
}

struct Tag {
  std::string_view before;
  char kind = 0;  ///< One of {#^/>, or 0 for text.
  std::string_view name;
};

/// Takes the next tag off `text`. Its name is empty if there is none.
Tag take_tag(std::string_view& text) {
  const std::size_t open = text.find("{{");
  if (open == std::string_view::npos) return {std::exchange(text, {}), 0, {}};
  Tag tag{text.substr(0, open), 0, text.substr(open + 2, text.find("}}", open) - open - 2)};
  text = text.substr(open + tag.name.size() + (tag.name.starts_with('{') ? 5 : 4));
  if (tag.name.find_first_of("{#^/>") == 0) {
    tag.kind = tag.name.front();
    tag.name.remove_prefix(1);
  }
  return tag;
}

/// Takes a section's body, and its closing tag, off `text`.
std::string_view take_body(std::string_view& text) {
  const char* const start = text.data();
  for (int depth = 1;;) {
    const Tag tag = take_tag(text);
    if (tag.name.empty()) throw std::logic_error("a template's section has no end");
    depth += tag.kind == '#' || tag.kind == '^' ? 1 : tag.kind == '/' ? -1 : 0;
    if (depth == 0) return {start, tag.before.data() + tag.before.size()};
  }
}

struct Renderer {
  const Partials& partials;
  std::vector<const data*> scopes;
  std::string html;

  [[nodiscard]] const data& find(std::string_view name) const {
    static const data absent(false);
    const auto innermost = std::find_if(scopes.rbegin(), scopes.rend(),
                                        [&](const data* scope) { return scope->fields.contains(name); });
    return innermost == scopes.rend() ? absent : (*innermost)->fields.find(name)->second;
  }

  void render(std::string_view text, const data& scope) {
    scopes.push_back(&scope);
    while (!text.empty()) {
      const Tag tag = take_tag(text);
      const data& value = find(tag.name);
      html += tag.before;
      if (tag.kind == 0) html += escaped(value.text);
      if (tag.kind == '{') html += value.text;
      if (tag.kind == '>') render(partials(tag.name), scope);
      if (tag.kind == '#' || tag.kind == '^') section(take_body(text), value, tag.kind == '#');
    }
    scopes.pop_back();
  }

  void section(std::string_view body, const data& value, bool if_present) {
    if (value.present != if_present) return;
    if (value.items.empty()) render(body, value);
    for (const data& item : value.items) render(body, item);
  }
};

}  // namespace

std::string render(std::string_view text, const data& values, const Partials& partials) {
  Renderer renderer{partials, {}, {}};
  renderer.render(text, values);
  return std::move(renderer.html);
}

}  // namespace saccade::mustache
