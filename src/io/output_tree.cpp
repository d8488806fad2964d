#include "io/output_tree.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

std::string lock_for(const std::string& path) {
  const std::size_t hash = std::hash<std::string>{}(lower_case(last_part_of(path)));
  return join_path(parent_of(path), fmt::format("{}lock-{:x}", temporary_prefix, hash));
}

}  // namespace

/// What is to happen to one file.
struct OutputTree::Change {
  const Output* file = nullptr;
  std::string path;
  bool identical = false;
  /// A different file has the name.
  bool replaces = false;
  bool discards_old = false;
  bool moved_aside = false;
  /// The new content, under a hidden name.
  Temporary staged;
};

std::string OutputTree::path_of(std::string_view name) const { return join_path(root_, name); }

const std::string* OutputTree::claim(std::string_view name, const std::string& owner) {
  std::string key = lower_case(name);
  const std::scoped_lock lock(mutex_);
  const auto [found, is_new] = owners_.try_emplace(std::move(key), &owner);
  return is_new ? nullptr : found->second;
}

void OutputTree::write(std::span<const Output> files, NamedBy main_named_by) {
  const std::string main_path = path_of(files.back().name);
  std::optional<FileLock> lock;
  if (files.size() > 1 && !rules_.dry_run) {
    // A run that changes nothing needs no lock, and so no right to write.
    const auto is_there = [&](const Output& file) { return file.content.equals_file(path_of(file.name)); };
    if (main_named_by == NamedBy::ripkit && std::ranges::all_of(std::views::reverse(files), is_there)) {
      counts_.kept += files.size();
      return;
    }
    within(main_path, [&] {
      make_folder(parent_of(main_path));
      lock.emplace(lock_for(main_path));
    });
  }
  std::vector<Change> changes(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    const NamedBy named_by = i + 1 == files.size() ? main_named_by : NamedBy::ripkit;
    changes[i] = within(path_of(files[i].name), [&] { return prepare(files[i], named_by); });
  });
  within(main_path, [&] { commit(changes); });
  for (const Change& change : changes) {
    ++(change.identical ? counts_.kept : counts_.written);
    counts_.moved_aside += change.moved_aside ? 1 : 0;
  }
}

OutputTree::Change OutputTree::prepare(const Output& file, NamedBy named_by) {
  Change change{.file = &file, .path = path_of(file.name), .discards_old = rules_.force || named_by == NamedBy::user};
  if (named_by == NamedBy::user) {
    if (type_of(change.path) == FileType::other) {
      if (!rules_.dry_run) {
        write_existing_file(change.path, file.content);
      }
      return change;
    }
    change.path = real_path(change.path);
  }
  if (is_taken(change.path)) {
    change.identical = named_by == NamedBy::ripkit && file.content.equals_file(change.path);
    if (change.identical) {
      return change;
    }
    require_replaceable(change.path);
    change.replaces = true;
  }
  while (!rules_.dry_run && !change.staged) {
    if (std::string path = temporary_beside(change.path); write_new_file(path, file.content)) {
      change.staged = Temporary(std::move(path));
    }
  }
  return change;
}

void OutputTree::require_replaceable(const std::string& path) const {
  if (type_of_name(path) == FileType::folder) {
    fail_io("write", std::make_error_code(std::errc::is_a_directory));
  }
  if (const auto info = attempt([&] { return info_of(path); }); info && rules_.is_read(info->id)) {
    fail(Code::clash, "it is an input of this run, and is left as it is");
  }
}

void OutputTree::commit(std::span<Change> changes) {
  if (rules_.dry_run) {
    return;
  }
  const bool replacing = std::ranges::any_of(changes, &Change::replaces);
  parallel_for(replacing ? changes.size() : 0, [&](std::size_t i) {
    if (changes[i].staged) {
      make_durable(changes[i].staged.path(), changes[i].path);
    }
  });
  Change& main = changes.back();
  if (changes.size() == 1 && main.replaces && main.discards_old) {
    rename_over(main.staged.path(), main.path);
    main.staged.release();
    return;
  }
  // The old main file goes first and the new one comes last, so that side files change only while there is none.
  Transaction transaction;
  const std::string parked = replacing && main.identical ? hide(main.path, transaction) : "";
  for (Change& change : std::views::reverse(changes)) {
    if (change.replaces) {
      take_away(change, transaction);
    }
  }
  for (Change& change : changes) {
    put_in_place(change, transaction);
  }
  if (!parked.empty() && !transaction.rename(parked, main.path)) {
    transaction.remove_on_commit(parked);
  }
  transaction.commit();
  for (Change& change : changes) {
    if (!change.identical) {
      change.staged.release();
    }
  }
}

void OutputTree::put_in_place(Change& change, Transaction& transaction) {
  while (change.staged && !transaction.rename(change.staged.path(), change.path)) {
    // Another run has just written this name.
    change.identical = change.file->content.equals_file(change.path);
    if (change.identical) {
      return;
    }
    require_replaceable(change.path);
    make_durable(change.staged.path(), change.path);
    take_away(change, transaction);
  }
}

void OutputTree::take_away(Change& change, Transaction& transaction) try {
  if (change.discards_old) {
    transaction.remove_on_commit(hide(change.path, transaction));
    return;
  }
  std::string aside = join_path(aside_folder(), change.file->name);
  make_folder(parent_of(aside));
  while (!transaction.rename(change.path, aside)) {
    aside += '~';
  }
  change.moved_aside = true;
} catch (const Error&) {
  if (is_taken(change.path)) {  // else another run has moved it
    throw;
  }
}

std::string OutputTree::hide(const std::string& path, Transaction& transaction) {
  std::string hidden;
  do {
    hidden = temporary_beside(path);
  } while (!transaction.rename(path, hidden));
  return hidden;
}

const std::string& OutputTree::aside_folder() {
  const std::string all_replaced = path_of(replaced_folder);
  make_folder(all_replaced);
  const std::scoped_lock lock(mutex_);
  for (unsigned number = 1; moved_to_.empty(); ++number) {
    if (const std::string fresh = join_path(all_replaced, std::to_string(number)); make_new_folder(fresh)) {
      moved_to_ = fresh;
    }
  }
  return moved_to_;
}

std::string OutputTree::make_stage(const std::string& name) {
  std::string stage;
  do {
    stage = temporary_beside(path_of(name));
  } while (!make_new_folder(stage));
  return stage;
}

void OutputTree::make_folder(std::string_view path) {
  const std::scoped_lock lock(mutex_);
  if (!path.empty() && !folders_made_.contains(path)) {
    if (const std::error_code fault = make_folders(path)) {
      fail_io(fmt::format("make the folder {}", path), fault);
    }
    folders_made_.emplace(path);
  }
}

std::string OutputTree::temporary_beside(const std::string& path) {
  make_folder(parent_of(path));
  return join_path(parent_of(path), fmt::format("{}{}-{}", temporary_prefix, process_id(), temporaries_++));
}

}  // namespace ripkit
