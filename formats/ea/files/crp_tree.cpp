#include "ea/files/crp_tree.hpp"

#include <ranges>
#include <set>

#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint64_t crp_entry_size = 16;
constexpr std::uint32_t crp_name_id = 0x4E616D65;  // "Name"
constexpr std::uint32_t crp_base_id = 0x42617365;  // "Base"
/// The index of a primitive is its level of detail times this, plus a serial number.
constexpr std::uint32_t crp_level_step = 0x1000;

/// A directory or an item.
struct CrpEntry {
  std::uint64_t position = 0;
  std::uint32_t id = 0;
  std::uint32_t info = 0;
  std::uint32_t count = 0;
  std::uint32_t offset = 0;

  bool has_tag(std::string_view tag) const { return is_indexed() && id >> 16U == crp_id(tag) >> 16U; }
  bool is_indexed() const { return (info & 1U) != 0; }
  std::uint32_t index() const { return bits(id, 0, 16); }
  CrpItem item() const { return {position + offset, info >> 8U, count}; }

  std::uint64_t directories() const { return info >> 5U; }
  std::uint64_t first_directory() const { return position + crp_entry_size * offset; }
  std::uint64_t first_item() const { return first_directory() + crp_entry_size * directories(); }
};

CrpEntry read_crp_entry(Reader& file) {
  CrpEntry entry{.position = file.offset()};
  entry.id = file.u32();
  entry.info = file.u32("size and flags");
  entry.count = file.u32("count");
  entry.offset = file.u32("offset");
  return entry;
}

std::vector<CrpEntry> read_crp_entries(const CrpTree& tree, std::uint64_t offset, std::uint64_t count) {
  Reader records = Reader(tree.bytes.bytes()).at(offset, "a directory").records(count, crp_entry_size, "a directory");
  std::vector<CrpEntry> entries(count);
  std::ranges::generate(entries, [&] { return read_crp_entry(records); });
  return entries;
}

std::string read_crp_name(Reader item, std::string_view field) {
  constexpr std::size_t longest = 256;
  return std::string(trim(item.text(std::min(item.size(), longest), field)));
}

void read_article_base(Reader base, bool is_track, CrpArticle& article) {
  if (is_track) {
    article.is_template = (base.u16("flags") & 0x8000U) != 0;
    return;
  }
  article.option = base.at(0x44, "option").u8("option");
  article.option_value = base.at(0x45, "value of the option").u8("value of the option");
  // A wheel's shadow and tread name it too, but have hinges of their own.
  const std::uint8_t wheel = base.at(0x48, "wheel").u8("wheel");
  if (base.at(0x4B, "hinge").u8("hinge") == wheel + 1 && wheel < 4) {
    article.wheel = wheel;
  }
  article.is_driver = (base.at(0x4E, "flags").u8("flags") & 0x80U) != 0;
}

CrpArticle read_article(const CrpTree& tree, const CrpEntry& directory, Outline outline) {
  CrpArticle article;
  for (const CrpEntry& entry : read_crp_entries(tree, directory.first_item(), directory.count)) {
    if (entry.is_indexed()) {
      article.items.emplace(entry.id, entry.item());
    } else if (entry.id == crp_name_id) {
      article.name = read_crp_name(tree.open(entry.item(), "Name", outline), "name");
    } else if (entry.id == crp_base_id) {
      read_article_base(tree.open(entry.item(), "Base", outline), tree.is_track, article);
    }
  }
  outline.set("name", article.name);
  if (article.option != 0) {
    outline.set("option", article.option);
    outline.set("value", article.option_value);
  }
  return article;
}

CrpMaterial read_crp_material(const Reader& item, bool is_track) {
  CrpMaterial material;
  material.two_sided = (item.at(0x0C, "flags").u8("flags") & 0x20U) == 0;
  material.method = item.at(0x10, "method").text(16, "method");
  if (is_track) {
    material.picture = item.at(0x28, "picture").text(4, "picture");
  } else {
    material.page = item.at(0x28, "page").u32("page");
    material.depth_bias = item.at(0x114, "depth bias").i32("depth bias");
  }
  return material;
}

void read_root_items(const CrpEntry& root, CrpTree& tree, Outline outline) {
  const Outline materials = outline.verbose() ? outline.child("materials") : Outline();
  for (const CrpEntry& entry : read_crp_entries(tree, root.first_item(), root.count)) {
    if (entry.has_tag("mt")) {
      const Reader item = tree.open(entry.item(), "a material", materials.child(std::to_string(entry.index())));
      tree.materials.emplace(entry.index(), read_crp_material(item, tree.is_track));
    } else if (entry.has_tag("sf")) {
      tree.archives.emplace(entry.index(), entry.item());
    } else if (entry.has_tag("sn") && tree.archive_name.empty()) {
      tree.archive_name = read_crp_name(tree.open(entry.item(), "sn", outline), "shape archive");
    }
  }
}

/// Also holds the corners of all primitives to their limit.
std::vector<unsigned> levels_with_primitives(const CrpTree& tree) {
  std::set<unsigned> levels;
  std::uint64_t corners = 0;
  for (const CrpArticle& article : tree.articles) {
    for (const auto& [id, item] : article.items) {
      if (id >> 16U == crp_id("pr") >> 16U) {
        levels.insert(bits(id, 0, 16) / crp_level_step);
        corners += item.count;
      }
    }
  }
  check_limit(corners, limits::crp_corners, "corners");
  if (!tree.is_track && levels.size() > 1) {
    levels.erase(0);  // a car's best is 1
  }
  return {levels.begin(), levels.end()};
}

}  // namespace

const CrpItem* CrpArticle::find(std::string_view tag, std::uint32_t index) const {
  const auto found = items.find(crp_id(tag, index));
  return found != items.end() ? &found->second : nullptr;
}

std::vector<CrpItem> CrpArticle::primitives(unsigned level) const {
  const std::uint32_t first = crp_id("pr", level * crp_level_step);
  return std::ranges::subrange(items.lower_bound(first), items.lower_bound(first + crp_level_step)) |
         std::views::values | std::ranges::to<std::vector>();
}

Reader CrpTree::open(const CrpItem& item, std::string_view what, Outline outline) const {
  Reader content = Reader(bytes.bytes()).at(item.offset, what).take(item.size, what);
  content.describe_in(outline);
  return content;
}

bool has_crp_articles(Bytes head) {
  Reader file(head);
  return (starts_with(head, " raC") || starts_with(head, "karT")) &&
         (head.size() < crp_entry_size || read_crp_entry(file).directories() > 0);
}

CrpTree read_crp_tree(const Source& source, Outline outline) {
  CrpTree tree{.bytes = source.read()};
  tree.is_track = starts_with(tree.bytes.bytes(), "karT");
  Reader file(tree.bytes.bytes(), std::endian::little, outline);
  Reader(file).text(4, "magic");  // the id of the root
  const CrpEntry root = read_crp_entry(file);
  std::uint64_t entries = root.directories() + root.count;
  check_limit(entries, limits::crp_items, "entries");
  const Outline articles = outline.child("articles");
  for (const CrpEntry& directory : read_crp_entries(tree, root.first_directory(), root.directories())) {
    check_limit(entries += directory.count, limits::crp_items, "entries");
    const std::string number = std::to_string(tree.articles.size());
    tree.articles.push_back(
        within("article " + number, [&] { return read_article(tree, directory, articles.child(number)); }));
  }
  read_root_items(root, tree, outline);
  tree.levels = levels_with_primitives(tree);
  return tree;
}

CrpItemEntries read_crp_item_entries(const Source& source) {
  const CrpTree tree{.bytes = source.read()};
  Reader file(tree.bytes.bytes());
  Reader(file).text(4, "magic");  // the id of the root
  const CrpEntry root = read_crp_entry(file);
  CrpItemEntries all;
  const auto add_items = [&](const CrpEntry& directory) {
    check_limit(all.items.size() + directory.count, limits::crp_items, "entries");
    for (const CrpEntry& entry : read_crp_entries(tree, directory.first_item(), directory.count)) {
      all.items.emplace_back(entry.item(), entry.position, bits(entry.info, 0, 8), entry.id == crp_name_id);
    }
    all.directories_end = std::max(all.directories_end, directory.first_item() + crp_entry_size * directory.count);
  };
  add_items(root);
  for (const CrpEntry& article : read_crp_entries(tree, root.first_directory(), root.directories())) {
    if (article.directories() > 0) {
      fail(Code::unsupported, "offset {:#x}: an article holds directories, as in no real file", article.position);
    }
    add_items(article);
  }
  return all;
}

}  // namespace ripkit::ea
