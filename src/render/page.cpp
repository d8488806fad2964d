#include "render/page.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>

#include "base/names.hpp"
#include "base/text.hpp"

namespace ripkit {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>ripkit gallery</title>
<style>
:root { color-scheme: light dark; font: 14px/1.4 system-ui, sans-serif; --line: #8884; }
body { margin: 0; }
form { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 8px; align-items: center;
       padding: 10px 12px; background: Canvas; border-bottom: 1px solid var(--line); }
h1 { margin: 0 8px 0 0; font-size: 18px; }
input, select { font: inherit; padding: 6px; min-width: 0; }
input { flex: 1 1 12em; }
html { scroll-padding-top: 8em; }
main { padding: 6px; }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(220px, 100%), 1fr)); }
section + section { content-visibility: auto; contain-intrinsic-size: auto 6000px; }
article { margin: 6px; border: 1px solid var(--line); border-radius: 6px; overflow-wrap: anywhere; min-width: 0; }
article img { display: block; width: 100%; height: auto; border-radius: 5px 5px 0 0; background: #6c788a; }
article > :not(a) { margin: 6px 10px; }
h2 { font-size: inherit; }
h2 small { display: block; font-size: 11px; font-weight: normal; opacity: .7; }
summary { cursor: pointer; }
ul { margin: 4px 0; padding-left: 18px; max-height: 16em; overflow: auto; }
[data-status=warning] { border-color: #c98a00; }
[data-status=failed] { border-color: #e04444; }
</style>
)";

/// The browser lays out a whole section or skips it, so the cards that match are dealt into sections anew.
constexpr std::string_view script = R"(<script>
const form = document.forms[0], main = document.querySelector("main");
const size = Number(main.dataset.section);
const cards = Array.from(main.querySelectorAll("article"), node => ({node, text: node.textContent.toLowerCase()}));
function filter() {
  const words = form.text.value.toLowerCase().split(/\s+/);
  const shown = cards.filter(({node, text}) => words.every(word => text.includes(word)) &&
      ["format", "status"].every(key => !form[key].value || form[key].value === node.dataset[key]));
  main.replaceChildren();
  for (let start = 0; start < shown.length; start += size) {
    main.appendChild(document.createElement("section")).append(...shown.slice(start, start + size).map(card => card.node));
  }
  form.count.value = `${shown.length} of ${cards.length}`;
}
form.oninput = () => { filter(); scrollTo(0, 0); };
form.onsubmit = () => false;
// Going back to the page restores the form.
onpageshow = () => { if (form.text.value || form.format.value || form.status.value) filter(); };
onkeydown = event => {
  if (event.key === "/" && event.target !== form.text) { event.preventDefault(); form.text.focus(); }
};
</script>
</html>
)";

/// Fills whole rows for nearly any number of columns.
constexpr std::size_t section_size = 120;

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    if (letter == '<' || letter == '>' || letter == '&' || letter == '"') {
      html += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      html += letter;
    }
  }
  return html;
}

std::string menu_of(std::string_view key, std::string Card::* field, std::span<const Card> cards) {
  std::map<std::string_view, std::size_t> counts;
  for (const Card& card : cards) {
    ++counts[card.*field];
  }
  std::string html = fmt::format(R"(<select name="{0}" aria-label="{0}"><option value="">Any {0})", key);
  for (const auto& [value, count] : counts) {
    html += fmt::format(R"(<option value="{0}">{0} ({1}))", escaped(value), count);
  }
  return html + "</select>\n";
}

std::string messages_of(const Card& card) {
  if (card.messages.empty()) {
    return {};
  }
  std::string html =
      fmt::format("<details{}><summary>{}</summary><ul>", card.status == "ok" || card.status == "kept" ? "" : " open",
                  counted(card.messages.size(), "message"));
  for (const Message& message : card.messages) {
    html += fmt::format("<li>{}: {} ", name_of(message.level), escaped(message.text));
  }
  return html + "</ul></details>";
}

std::string article_of(const Card& card, std::uint32_t width, std::uint32_t height) {
  std::string html = fmt::format(R"(<article data-format="{}" data-status="{}">)", escaped(card.format), card.status);
  if (!card.picture.empty()) {
    html +=
        fmt::format(R"(<a href="{0}"><img src="{0}" alt="Preview of {1}" width="{2}" height="{3}" loading="lazy"></a>)",
                    uri_of(card.picture), escaped(card.name), width, height);
  }
  const std::string_view name = std::string_view(card.name).substr(card.name.rfind('/') + 1);
  html += fmt::format("<h2><small>{}</small>{}</h2> <p>{} · {}<br> {}</p> ",
                      escaped(card.name.substr(0, card.name.size() - name.size())), escaped(name), escaped(card.format),
                      card.status, card.counts);
  if (!card.output.empty()) {
    html += fmt::format(R"(<p><a href="{}">{}</a></p> )", uri_of(card.output), escaped(file_name(card.output)));
  }
  return html + messages_of(card) + "</article>\n";
}

}  // namespace

std::string gallery_page(std::span<const Card> cards, std::uint32_t picture_width, std::uint32_t picture_height) {
  std::string html(head);
  html += fmt::format(R"html(<form role="search"><h1>ripkit</h1>
<input name="text" type="search" placeholder="Filter by name or message (/)" aria-label="Filter by text">
{0}{1}<output name="count">{2} of {2}</output></form>
<main data-section="{3}"><section>
)html",
                      menu_of("format", &Card::format, cards), menu_of("status", &Card::status, cards), cards.size(),
                      section_size);
  for (const auto& [i, card] : std::views::enumerate(cards)) {
    html += i > 0 && i % section_size == 0 ? "</section><section>\n" : "";
    html += article_of(card, picture_width, picture_height);
  }
  return html.append("</section></main>\n").append(script);
}

}  // namespace ripkit
