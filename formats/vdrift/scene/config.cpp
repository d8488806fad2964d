#include "vdrift/scene/config.hpp"

#include <algorithm>

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::vdrift {
namespace {

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.size() - file_name(path).size()));
}

class ConfigResolver {
 public:
  ConfigResolver(const LinkContext& context, const SearchPath& folders) : context_(context), folders_(folders) {}

  /// `name` is how another file refers to this one, or empty.
  Config resolve(const ConfigFile& records, const std::string& name, std::size_t depth) {
    check_limit(depth, limits::reference_depth, "files that refer to one another (a loop?)");
    File file{name, depth};
    Config* section = &file.root;
    for (const Statement& statement : records.statements) {
      try {
        section = apply(statement, file, *section);
      } catch (const Error& error) {
        fail(error.code(), "line {}: {}", statement.line, error.what());
      }
    }
    return std::move(file.root);
  }

 private:
  struct File {
    std::string name;
    std::size_t depth;
    Config root;
  };

  /// Gives the section that the next statement belongs to.
  Config* apply(const Statement& statement, File& file, Config& section) {
    const auto& [kind, line, key, value] = statement;
    if (kind == Statement::Kind::header) {
      return &open(file.root, value);
    }
    if (kind == Statement::Kind::include || equal_ignoring_case(key, "include")) {
      include(value, file, kind == Statement::Kind::include ? file.root : section);
    } else if (value.starts_with('&')) {
      refer(trim(value.substr(1)), file, child_of(section, key));
    } else if (!value.empty()) {
      section.values[lower_case(key)] = {std::string(value), file.name, line};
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
      if (const Link link(context_.companions, name, folders_); link.file_or_warn(context_.diagnostics)) {
        file = within(name, [&] { return resolve(read_config_file(*link.file()), name, depth + 1); });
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

  const LinkContext& context_;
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

Config link_config(const ConfigFile& file, const LinkContext& context, const SearchPath& folders) {
  return ConfigResolver(context, folders).resolve(file, "", 0);
}

void describe(const Config& section, Outline outline) {
  // set() searches all the keys of its section, so many keys each get a section of their own to keep the time linear.
  const bool flood = section.values.size() > 256;
  for (const auto& [key, value] : section.values) {
    (flood ? outline.child(key) : outline).set(key, value.text);
  }
  for (const auto& [key, child] : section.sections) {
    describe(child, outline.child(child.name));
  }
}

}  // namespace ripkit::vdrift
