#include "ea/files/tpg.hpp"

#include <ranges>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "ea/files/ini.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

constexpr int tpg_last_page = limits::crp_pages;
constexpr int tpg_longest_side = limits::crp_page_side;

std::vector<CarOption> read_car_options(const IniSection& section, Diagnostics& diagnostics) {
  constexpr int first_texture_option = 60;
  const std::optional<int> count = section.number("count", 0, 255);
  std::vector<CarOption> options;
  for (int i = 1; i <= count.value_or(255); ++i) {
    const std::optional<int> geometry = section.number(fmt::format("geometry{}", i), 0, 255);
    const std::optional<int> texture = section.number(fmt::format("texture{}", i), 0, 255);
    const std::optional<int> value = section.number(fmt::format("type{}", i), 0, 255);
    if (value && (geometry || texture)) {
      options.emplace_back(geometry ? *geometry : first_texture_option + *texture, *value);
      continue;
    }
    if (count || geometry || texture || value) {
      diagnostics.warn(Code::repaired, fmt::format("line {}: [{}] lacks geometry{} or type{}, so its options end there",
                                                   section.line(), section.name(), i, i));
    }
    break;
  }
  return options;
}

std::optional<std::uint32_t> read_page_number(const IniSection& section, const std::string& key) {
  const int page = section.number(key, 0, tpg_last_page).value_or(0);
  return page > 0 ? std::optional(static_cast<std::uint32_t>(page - 1)) : std::nullopt;
}

TpgPage read_tpg_page(const IniSection& section) {
  TpgPage page{.source = read_page_number(section, "sourcetpage")};
  page.size.x = section.number("width", 1, tpg_longest_side).value_or(0);
  page.size.y = section.number("height", 1, tpg_longest_side).value_or(0);
  return page;
}

void read_archive_details(const IniSection& section, TpgArchive& archive) {
  static constexpr std::array<std::string_view, 6> shared_names{"",         "shadow.fsh", "intglass.fsh",
                                                                "suit.fsh", "head.fsh",   "cabrio.fsh"};
  archive.page = read_page_number(section, "tpage");
  archive.offset.x = section.number("offsetx", -tpg_longest_side, tpg_longest_side).value_or(0);
  archive.offset.y = section.number("offsety", -tpg_longest_side, tpg_longest_side).value_or(0);
  archive.shared_name = shared_names.at(section.number("global", 0, shared_names.size() - 1).value_or(0));
}

TpgTile read_tpg_tile(const IniSection& section, Diagnostics& diagnostics) {
  TpgTile tile{.conditions = read_car_options(section, diagnostics)};
  tile.in_showroom = section.number("frontend", 0, 255) != 0 && section.number("testdrive", 0, 255) != 1;
  tile.takes_paint = section.number("tint", 0, 255) != 0;
  return tile;
}

Rgb read_clr_color(const IniSection& section, std::string_view name) {
  Rgb color{};
  for (auto&& [channel, letter] : std::views::zip(color, std::string_view("rgb"))) {
    const std::string key = fmt::format("{}.{}", name, letter);
    const std::optional<int> value = section.number(key, 0, 255);
    if (!value) {
      fail(Code::malformed, "line {}: [{}] has no {}", section.line(), section.name(), key);
    }
    channel = static_cast<std::uint8_t>(*value);
  }
  return color;
}

}  // namespace

Tpg read_tpg(const Source& source, Diagnostics& diagnostics) {
  Tpg tpg;
  std::map<std::uint32_t, TpgStyle> styles;
  for (const IniSection& section : read_ini(source)) {
    const std::string_view name = section.name();
    const std::string_view owner = name.substr(0, name.find('.'));
    const std::string_view topic = trim(name.substr(std::min(owner.size() + 1, name.size())));
    const std::uint32_t page = number_after("tpage", owner).value_or(0);
    const std::uint32_t file = number_after("file", owner).value_or(0);
    if (const std::optional<std::uint32_t> style = number_after("style", name)) {
      styles[*style].options = read_car_options(section, diagnostics);
      const std::string title = section.text("name").value_or("");
      check_limit(title.size(), limits::name_bytes, "bytes in the name of a style");
      styles[*style].name = title.empty() ? section.name() : title;
    } else if (page > 0 && topic == "details") {
      tpg.pages[page - 1] = read_tpg_page(section);
    } else if (file > 0 && topic == "details") {
      read_archive_details(section, tpg.archives[file - 1]);
    } else if (file > 0) {
      tpg.archives[file - 1].tiles[std::string(topic)] = read_tpg_tile(section, diagnostics);
    }
  }
  if (tpg.archives.empty() && styles.empty()) {
    fail(Code::malformed, "has no section such as [file1.details] or [style1]");
  }
  check_limit(tpg.archives.size(), limits::crp_pages, "files");
  check_limit(styles.size(), limits::crp_choices, "styles");
  tpg.styles = styles | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
  return tpg;
}

std::vector<CarColors> read_clr(const Source& source) {
  std::vector<CarColors> choices;
  for (const IniSection& section : read_ini(source)) {
    if (const std::optional<std::uint32_t> number = number_after("section", section.name())) {
      CarColors colors{.number = *number, .body = read_clr_color(section, "color1")};
      if (section.text("color4.r") || section.text("color4.g") || section.text("color4.b")) {
        colors.cabin = read_clr_color(section, "color4");
      }
      choices.push_back(colors);
    }
  }
  if (choices.empty()) {
    fail(Code::malformed, "has no section such as [section1]");
  }
  check_limit(choices.size(), limits::crp_choices, "colours");
  return choices;
}

}  // namespace ripkit::ea
