#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace ripkit::cli {

/// By their numbers in ANSI escapes.
enum class Color { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

/// Standard error. On a terminal it has colour, lines that break between words, and a progress bar below them.
/// Elsewhere it has plain whole lines.
class Screen {
 public:
  /// The width of the column of statuses. Lines that continue another are indented by as much.
  static constexpr std::size_t margin = 8;

  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  std::string paint(std::string_view text, Color color) const;
  /// `text` is printable() but for what paint() has added.
  void write_line(std::string_view text);
  /// Stays until the next line.
  void draw_bar(std::size_t done, std::size_t total);

  /// How far what was written first has scrolled.
  std::size_t rows_written() const { return rows_written_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::string take_wipe();

  bool on_terminal_;
  bool has_color_;
  std::size_t rows_written_ = 0;
  /// 0 if none is showing.
  std::size_t bar_width_ = 0;
  Clock::time_point bar_drawn_;
};

}  // namespace ripkit::cli
