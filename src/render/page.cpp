#include "render/page.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "base/text.hpp"
#include "ripkit/value.hpp"

namespace ripkit {
namespace {

/// page/index.html with its style sheet and its script, as src/CMakeLists.txt puts them together.
constexpr std::string_view blank_page =
#include <page.inc>
    ;

constexpr std::string_view cards_start = "<script type=\"text/plain\" id=\"ripkit-cards\" data-version=\"1\">\n";
constexpr std::string_view cards_end = "</script>";

/// Leaves out what is empty.
class Fields {
 public:
  Fields& text(const char* key, std::string_view value) { return add(key, printable(value), !value.empty()); }
  Fields& link(const char* key, std::string_view file) { return add(key, uri_of(file), !file.empty()); }

  template <typename Item>
  Fields& list(const char* key, const std::vector<Item>& items, Value (*value_of)(const Item&)) {
    Array values;
    for (const Item& item : items) {
      values.push_back(value_of(item));
    }
    return add(key, std::move(values), !items.empty());
  }

  Fields& add(const char* key, Value value, bool is_present) {
    if (is_present) {
      object_.emplace_back(key, std::move(value));
    }
    return *this;
  }

  Value take() { return std::move(object_); }

 private:
  Object object_;
};

Value value_of_message(const Message& message) {
  return Fields()
      .text("level", name_of(message.level))
      .text("code", name_of(message.code))
      .text("text", message.text)
      .take();
}

Value value_of_view(const LargeView& view) { return Fields().text("label", view.label).link("url", view.file).take(); }

Value value_of_tile(const Tile& tile) {
  return Fields()
      .text("title", tile.title)
      .text("path", tile.path)
      .text("format", tile.format)
      .text("status", tile.status)
      .text("summary", tile.summary)
      .add("triangles", tile.triangles.value_or(0), tile.triangles.has_value())
      .link("thumbnail", tile.thumbnail)
      .list("views", tile.views, value_of_view)
      .link("output", tile.output)
      .list("messages", tile.messages, value_of_message)
      .take();
}

/// Without a "<", nothing can end the element that holds the cards.
bool is_inert(std::string_view line) {
  return std::ranges::all_of(line, [](char letter) { return letter >= ' ' && letter <= '~' && letter != '<'; });
}

}  // namespace

Page Page::read(std::string_view html) {
  Page page;
  const std::size_t start = html.find(cards_start);
  if (start == std::string_view::npos) {
    return page;
  }
  html.remove_prefix(start + cards_start.size());
  // The JSON is passed on unread. The script checks it, as it must for a page that nothing has rewritten.
  for (const std::string_view line : split_lines(html.substr(0, html.find(cards_end)))) {
    if (const std::size_t gap = line.find(" {");
        gap != std::string_view::npos && line.ends_with('}') && is_inert(line)) {
      page.lines_.emplace(line.substr(0, gap), line.substr(gap + 1));
    }
  }
  return page;
}

void Page::add(std::string_view key, const Card& card) {
  const std::string json = to_json(Fields()
                                       .text("title", card.title)
                                       .text("path", card.path)
                                       .text("format", card.format)
                                       .text("status", card.status)
                                       .list("messages", card.messages, value_of_message)
                                       .list("tiles", card.tiles, value_of_tile)
                                       .take());
  std::string line;
  for (const char letter : json) {
    if (letter == '<') {
      line += "\\u003c";
    } else {
      line += letter;
    }
  }
  lines_[uri_of(key)] = std::move(line);
}

void Page::add(const Page& newer) {
  for (const auto& [key, line] : newer.lines_) {
    lines_[key] = line;
  }
}

std::string Page::html() const {
  const std::size_t split = blank_page.find(cards_start) + cards_start.size();
  std::string html(blank_page.substr(0, split));
  for (const auto& [key, line] : lines_) {
    html.append(key).append(" ").append(line).append("\n");
  }
  return html.append(blank_page.substr(split));
}

}  // namespace ripkit
