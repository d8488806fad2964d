#include "cli/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/console.hpp"
#include "cli/process.hpp"

namespace ripkit::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
  return value != nullptr ? value : "";
}

/// The last column stays free, because some terminals start a new row once it is filled.
std::size_t usable_columns() {
  constexpr std::size_t usual = 80;
  return std::max<std::size_t>(terminal_columns().value_or(usual), 2) - 1;
}

/// Escapes take no column, and from U+3000 on most characters take two.
std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  bool in_escape = false;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (in_escape || letter == '\x1b') {
      in_escape = letter != 'm';
    } else if ((byte & 0xC0U) != 0x80) {
      columns += byte >= 0xE3 ? 2 : 1;
    }
  }
  return columns;
}

/// A word that is too long for any row is not split, so that a path can still be copied.
std::string wrapped(std::string_view text, std::size_t width) {
  constexpr std::size_t indent = Screen::margin + 2;
  std::string rows;
  std::size_t column = 0;
  while (!text.empty()) {
    const std::size_t blanks = std::min(text.find_first_not_of(' '), text.size());
    std::string_view word = text.substr(0, text.find(' ', blanks));
    text.remove_prefix(word.size());
    if (column > indent && column + columns_of(word) > width) {
      word.remove_prefix(blanks);
      rows.append("\n").append(indent, ' ');
      column = indent;
    }
    rows += word;
    column += columns_of(word);
  }
  return rows;
}

}  // namespace

Screen::Screen()
    : on_terminal_(messages_go_to_terminal()),
      has_color_(on_terminal_ && environment("NO_COLOR").empty() && environment("TERM") != "dumb" && enable_escapes()) {
}

Screen::~Screen() { say(take_wipe()); }

std::string Screen::paint(std::string_view text, Color color) const {
  return has_color_ ? fmt::format("\x1b[{}m{}\x1b[0m", std::to_underlying(color), text) : std::string(text);
}

void Screen::write_line(std::string_view text) {
  const std::string rows = (on_terminal_ ? wrapped(text, usable_columns()) : std::string(text)) + '\n';
  rows_written_ += static_cast<std::size_t>(std::ranges::count(rows, '\n'));
  say(take_wipe() + rows);
}

void Screen::draw_bar(std::size_t done, std::size_t total) {
  if (!on_terminal_ || (bar_width_ > 0 && Clock::now() - bar_drawn_ < std::chrono::milliseconds(50))) {
    return;
  }
  // A carriage return goes back only to the start of its row, so the bar must fit in one.
  constexpr std::size_t most_cells = 30;
  const std::size_t columns = usable_columns();
  std::string bar = fmt::format("{}/{}", done, total);
  if (const std::size_t frame = fmt::formatted_size("[] {0}/{0}", total); columns > frame) {
    const std::size_t cells = std::min(most_cells, columns - frame);
    bar = fmt::format("[{:<{}}] {}", std::string(std::min(done, total) * cells / total, '#'), cells, bar);
  }
  bar.resize(std::min(bar.size(), columns));
  say("\r" + bar);
  bar_width_ = bar.size();
  bar_drawn_ = Clock::now();
}

std::string Screen::take_wipe() {
  const std::size_t width = std::exchange(bar_width_, 0);
  return width == 0 ? "" : "\r" + std::string(std::min(width, usable_columns()), ' ') + "\r";
}

}  // namespace ripkit::cli
