#include "batch/plan/input.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/plan/naming.hpp"
#include "io/output_tree.hpp"
#include "io/paths.hpp"
#include "io/standard_streams.hpp"
#include "io/system.hpp"
#include "io/wildcards.hpp"

namespace ripkit {
namespace {

/// What the outputs of standard input are named after.
constexpr std::string_view piped_name = "stdin";

struct Argument {
  std::string given;
  bool is_folder;
  bool piped = false;

  /// The folder itself, or the one that holds the file.
  std::string_view folder() const { return is_folder ? given : parent_of(given); }
};

std::string output_name(const InputFolder& folder, std::string_view name) {
  const auto renamed = folder.renamed.find(name);
  return join_path(folder.output, renamed == folder.renamed.end() ? name : renamed->second);
}

class Gatherer {
 public:
  Gatherer(std::string root, std::string_view output_folder, FolderCache& cache, std::deque<InputFolder>& folders)
      : root_(std::move(root)),
        output_(output_folder.empty() ? "" : real_path(output_folder)),
        cache_(cache),
        folders_(folders) {}

  void add_file(const std::string& path) {
    const InputFolder& folder = folder_at(std::string(parent_of(path)));
    std::string name(last_part_of(path));
    // Where the file system ignores case, a file is still known by one spelling only.
    if (const Listing::Entry* entry = cache_.list(folder.real).find(name, Listing::Kind::file);
        entry != nullptr && entry->name != name && is_taken(path)) {
      name = entry->name;
    }
    const bool is_new = named_.insert(join_path(folder.real, name)).second && !scanned_.contains(folder.real);
    // A file that is missing from a scanned folder must still fail.
    if (is_new || !is_taken(path)) {
      inputs_.push_back({&folder, name, true});
    }
  }

  void add_standard_input() {
    if (is_terminal(stdin)) {
      fail(Code::usage, "the input - is a terminal; pipe a file in, or redirect one with <");
    }
    if (!std::ranges::any_of(inputs_, &Input::piped)) {
      inputs_.push_back({.folder = nullptr, .name = std::string(piped_name), .named = true, .piped = true});
    }
  }

  /// Links to folders come last, so that a folder is known by its own name if it can be reached by that.
  void add_tree(const std::string& path) {
    std::deque<std::string> links;
    for (scan(path, links); !links.empty(); links.pop_front()) {
      if (!lies_in(real_path(path), real_path(links.front()))) {
        scan(std::string(links.front()), links);
      }
    }
  }

  std::vector<Input> take() {
    for (Input& input : inputs_) {
      if (input.piped) {
        input.folder = &folders_.emplace_back();  // only now, because the root comes first
      }
      // A file may have been named after its folder.
      input.named |= !named_.empty() && !input.dangling && named_.contains(input.real_path());
    }
    return std::move(inputs_);
  }

 private:
  void scan(const std::string& path, std::deque<std::string>& links) {
    const InputFolder& folder = folder_at(path);
    if (!scanned_.insert(folder.real).second) {
      return;
    }
    const Listing& listing = cache_.list(folder.real);
    if (listing.fault) {
      inputs_.push_back(
          {.folder = &folder,
           .fault = std::make_shared<Error>(Code::io, "cannot read the folder: " + listing.fault.message())});
    }
    for (const Listing::Entry& entry : listing.entries) {
      const std::string real = join_path(folder.real, entry.name);
      if (entry.name.starts_with(temporary_prefix) || entry.name == replaced_folder || named_.contains(real) ||
          (entry.kind == Listing::Kind::folder && (entry.is_link ? real_path(real) : real) == output_)) {
        continue;
      }
      if (entry.kind == Listing::Kind::file) {
        inputs_.push_back({&folder, entry.name});
      } else if (entry.kind == Listing::Kind::broken_link) {
        inputs_.push_back({.folder = &folder, .name = entry.name, .dangling = true});
      } else if (entry.kind == Listing::Kind::folder && entry.is_link) {
        links.push_back(join_path(path, entry.name));
      } else if (entry.kind == Listing::Kind::folder) {
        scan(join_path(path, entry.name), links);
      }
    }
  }

  const InputFolder& folder_at(const std::string& shown) {
    const InputFolder*& known = by_shown_path_[shown];
    if (known == nullptr) {
      const std::string absolute = absolute_path(shown);
      if (!lies_in(absolute, root_)) {
        fail(Code::usage, "{} is not inside --root {}", absolute, root_);
      }
      InputFolder made = absolute == root_ ? InputFolder{shown, real_path(shown)} : below_root(shown, absolute);
      InputFolder& folder = folders_.emplace_back(std::move(made));
      // The whole listing decides, so that a name is the same whichever of its neighbours are converted.
      OutputNames names;
      for (const Listing::Entry& entry : cache_.list(folder.real).entries) {
        if (std::string name = names.claim(entry.name); name != entry.name) {
          folder.renamed.emplace(entry.name, std::move(name));
        }
      }
      known = &folder;
    }
    return *known;
  }

  /// Starts from the parent where it can, because resolving a path takes time for each folder in it.
  InputFolder below_root(const std::string& shown, const std::string& absolute) {
    const std::string_view name = last_part_of(absolute);
    const bool ends_in_name = last_part_of(shown) == name;
    const InputFolder& parent = folder_at(std::string(parent_of(ends_in_name ? shown : absolute)));
    const Listing::Entry* entry = cache_.list(parent.real).find(name, Listing::Kind::folder);
    const bool is_plain = ends_in_name && entry != nullptr && entry->name == name && !entry->is_link;
    return {shown, is_plain ? join_path(parent.real, name) : real_path(shown), output_name(parent, name)};
  }

  std::string root_;
  std::string output_;
  FolderCache& cache_;
  std::deque<InputFolder>& folders_;
  std::map<std::string, const InputFolder*> by_shown_path_;
  std::unordered_set<std::string> scanned_;
  std::unordered_set<std::string> named_;
  std::vector<Input> inputs_;
};

std::string common_folder(const std::vector<Argument>& arguments) {
  std::string common;
  std::optional<std::string_view> previous;
  for (const Argument& argument : arguments) {
    if (argument.piped || std::exchange(previous, argument.folder()) == argument.folder()) {
      continue;
    }
    const std::string folder = absolute_path(argument.folder());
    common = common.empty() ? folder : common;
    while (!lies_in(folder, common)) {
      if (parent_of(common) == common || parent_of(common).empty()) {
        fail(Code::usage, "the inputs lie on different drives; convert them in separate runs");
      }
      common.resize(parent_of(common).size());
    }
  }
  return common;
}

}  // namespace

std::string Input::shown_path() const { return piped ? std::string(standard_stream) : join_path(folder->shown, name); }
std::string Input::real_path() const { return join_path(folder->real, name); }
std::string Input::stem() const { return output_name(*folder, name); }

std::string Input::shown_path_of(const std::string& real) const {
  if (!piped && lies_in(real, folder->real)) {
    return join_path(folder->shown, path_below(folder->real, real));
  }
  const std::string here = absolute_path("");
  return lies_in(real, here) ? std::string(path_below(here, real)) : real;
}

std::vector<Input> gather_inputs(const Batch& batch, std::string_view output_folder, FolderCache& cache,
                                 std::deque<InputFolder>& folders) {
  std::vector<Argument> arguments;
  for (const std::string& input : batch.inputs) {
    if (input.empty()) {
      fail(Code::usage, "an input's name is empty");
    }
    if (input == standard_stream) {
      arguments.push_back({input, false, true});
      continue;
    }
    for (const std::string& path : expand_wildcards(typed_path(input), cache)) {
      arguments.push_back({path, type_of(path) == FileType::folder});
    }
  }
  Gatherer gatherer(batch.root.empty() ? common_folder(arguments) : absolute_path(typed_path(batch.root)),
                    output_folder, cache, folders);
  for (const Argument& argument : arguments) {
    if (argument.piped) {
      gatherer.add_standard_input();
    } else if (argument.is_folder) {
      gatherer.add_tree(argument.given);
    } else {
      gatherer.add_file(argument.given);
    }
  }
  return gatherer.take();
}

std::vector<std::string> read_path_list(const std::string& list) {
  std::ifstream file;
  if (list != standard_stream) {
    file.open(native(list), std::ios::binary);
    if (!file || type_of(list) == FileType::folder) {
      fail(Code::usage, "cannot read the list {}", list);
    }
  }
  const std::string content(std::istreambuf_iterator<char>(list == standard_stream ? std::cin : file), {});
  std::vector<std::string> paths;
  for (const std::string_view line : split_lines(within(list, [&] { return text_of(bytes_of(content)); }))) {
    if (trim(line).empty()) {
      continue;
    }
    // Blanks, quotes and backslashes are what typing and Windows add, unless a file really has them in its name.
    std::string tidy(trim(line));
    if (tidy.size() > 2 && tidy.starts_with('"') && tidy.ends_with('"')) {
      tidy = tidy.substr(1, tidy.size() - 2);
    }
    std::ranges::replace(tidy, '\\', '/');
    paths.emplace_back(tidy != line && is_taken(line) ? line : tidy);
    if (paths.back() == standard_stream) {
      paths.back() = "./-";
    }
  }
  return paths;
}

}  // namespace ripkit
