#include "vdrift/config.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/typed_text.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::vdrift {
namespace {

/// A header needs no brackets: any line without `=` is one.
std::string_view content_of(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t["), line.size()));
  return trim(line.substr(0, line.find_first_of("#;]")));
}

std::string_view unquoted(std::string_view value) {
  return value.size() >= 2 && value.starts_with('"') && value.find('"', 1) == value.size() - 1
             ? value.substr(1, value.size() - 2)
             : value;
}

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.size() - file_name(path).size()));
}

class ConfigReader {
 public:
  ConfigReader(const Context& context, const SearchPath& folders) : context_(context), folders_(folders) {}

  /// `name` is how another file refers to `source`, or empty.
  Config read(const Source& source, const std::string& name, std::size_t depth) {
    check_limit(depth, limits::reference_depth, "files that refer to one another (a loop?)");
    const std::string text = typed_text_of(source.read().bytes());
    File file{name, depth};
    Config* section = &file.root;
    for (const std::string_view line : split_lines(text)) {
      ++file.line;
      try {
        section = read_line(content_of(line), file, *section);
      } catch (const Error& error) {
        fail(error.code(), "line {}: {}", file.line, error.what());
      }
    }
    return std::move(file.root);
  }

 private:
  struct File {
    std::string name;
    std::size_t depth;
    std::size_t line = 0;
    Config root;
  };

  /// Gives the section that the next line belongs to.
  Config* read_line(std::string_view content, File& file, Config& section) {
    const std::size_t equals = content.find('=');
    if (equals == std::string_view::npos) {
      const std::vector<std::string_view> words = split_words(content);
      if (words.size() > 1 && equal_ignoring_case(words[0], "include")) {
        include(trim(content.substr(words[0].size())), file, file.root);
        return &section;
      }
      return content.empty() ? &section : &open(file.root, content);
    }
    const std::string_view spelling = trim(content.substr(0, equals));
    const std::string key = lower_case(spelling);
    const std::string_view value = unquoted(trim(content.substr(equals + 1)));
    if (key == "include") {
      include(value, file, section);
    } else if (value.starts_with('&')) {
      refer(trim(value.substr(1)), file, child_of(section, spelling));
    } else if (!value.empty()) {
      section.values[key] = {std::string(value), file.name, file.line};
    }
    return &section;
  }

  Config& child_of(Config& parent, std::string_view name) {
    const auto [child, is_new] = parent.sections.try_emplace(lower_case(name));
    if (is_new) {
      check_limit(++sections_, limits::nodes, "sections");
      child->second.name = name;
    }
    return child->second;
  }

  Config& open(Config& root, std::string_view path) {
    const std::vector<std::string_view> steps = split(path, ".");
    check_limit(steps.size(), limits::nesting, "sections, one inside another,");
    Config* section = &root;
    for (const std::string_view step : steps) {
      section = &child_of(*section, trim(step));
    }
    return *section;
  }

  void include(std::string_view name, const File& file, Config& target) {
    if (const Config* other = load(folder_of(file.name) + std::string(name), file.depth)) {
      warn_unconfirmed(context_.diagnostics, "`include`");
      merge(*other, target);
    }
  }

  void refer(std::string_view name, const File& file, Config& target) {
    if (const Config* earlier = file.root.section(lower_case(name)); earlier != nullptr && earlier != &target) {
      merge(Config(*earlier), target);  // a copy, because `target` may lie inside it
    } else if (const Config* other = load(std::string(name), file.depth)) {
      merge(*other, target);
      target.folder = folder_of(name);
    }
  }

  const Config* load(const std::string& name, std::size_t depth) {
    check_limit(++references_, limits::references, "references");
    auto known = files_.find(name);
    if (known == files_.end()) {
      std::optional<Config> file;
      if (const std::optional<Source> source = context_.find_or_warn(name, folders_)) {
        file = within(name, [&] { return read(*source, name, depth + 1); });
      }
      known = files_.insert_or_assign(name, std::move(file)).first;
    }
    return known->second ? &*known->second : nullptr;
  }

  void count_copied(std::size_t text_bytes) {
    constexpr std::size_t entry_bytes = 64;
    check_limit(copied_ += entry_bytes + text_bytes, limits::text_bytes, "bytes copied by references");
  }

  void merge(const Config& from, Config& to, std::size_t depth = 0) {
    check_limit(depth, limits::nesting, "sections, one inside another,");
    for (const auto& [key, value] : from.values) {
      count_copied(key.size() + value.text.size() + value.file.size());
      to.values[key] = value;
    }
    if (!from.folder.empty()) {
      to.folder = from.folder;
    }
    for (const auto& [key, section] : from.sections) {
      count_copied(key.size() + section.folder.size());
      merge(section, child_of(to, section.name), depth + 1);
    }
  }

  const Context& context_;
  const SearchPath& folders_;
  std::map<std::string, std::optional<Config>> files_;
  std::size_t references_ = 0;
  std::size_t sections_ = 0;
  std::size_t copied_ = 0;
};

}  // namespace

const Config* Config::section(std::string_view path) const {
  const Config* found = this;
  for (const std::string_view step : split(path, ".")) {
    const auto child = found->sections.find(step);
    if (child == found->sections.end()) {
      return nullptr;
    }
    found = &child->second;
  }
  return found;
}

Config read_config(const Source& source, const Context& context, const SearchPath& folders) {
  return ConfigReader(context, folders).read(source, "", 0);
}

bool opens_section(std::string_view text, std::initializer_list<std::string_view> names) {
  for (std::size_t start = 0; (start = text.find('[', start)) != std::string_view::npos; ++start) {
    const std::size_t before = text.find_last_not_of(" \t\xEF\xBB\xBF", start - 1);
    if (start > 0 && before != std::string_view::npos && text[before] != '\n' && text[before] != '\r') {
      continue;
    }
    const std::string header = lower_case(content_of(text.substr(start, 64))) + ".";
    if (std::ranges::any_of(names,
                            [&](std::string_view name) { return header.starts_with(std::string(name) + "."); })) {
      return true;
    }
  }
  return false;
}

void describe(const Config& section, Outline outline) {
  // set() looks through all the keys of its section, so a flood of them is spread out.
  const bool flood = section.values.size() > 256;
  for (const auto& [key, value] : section.values) {
    (flood ? outline.child(key) : outline).set(key, value.text);
  }
  for (const auto& [key, child] : section.sections) {
    describe(child, outline.child(child.name));
  }
}

}  // namespace ripkit::vdrift
