#include "io/output_tree.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/total_size.hpp"
#include "io/files.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

bool holds(const std::string& path, std::span<const Blob> pieces) try {
  const std::uint64_t size = total_size(pieces);
  if (type_of_name(path) != FileType::file || size_of_file(path) != size) {
    return false;
  }
  Buffer window(std::min<std::uint64_t>(size, 1U << 18U));
  Bytes unread;
  std::uint64_t offset = 0;
  for (const Blob& piece : pieces) {
    for (Bytes wanted = piece.bytes(); !wanted.empty();) {
      if (unread.empty()) {
        window.resize(std::min<std::uint64_t>(window.size(), size - offset));
        read_file_range(path, offset, window);
        offset += window.size();
        unread = window;
      }
      const std::size_t count = std::min(wanted.size(), unread.size());
      if (chars_of(wanted.first(count)) != chars_of(unread.first(count))) {
        return false;
      }
      wanted = wanted.subspan(count);
      unread = unread.subspan(count);
    }
  }
  return true;
} catch (const Error&) {
  return false;  // what cannot be read is moved aside like any other file
}

/// Removes a file at the end of its scope, unless it has been renamed.
class Temporary {
 public:
  explicit Temporary(std::string path) : path_(std::move(path)) {}
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;

  ~Temporary() {
    if (!renamed_) {
      discard(path_);
    }
  }

  bool rename_if_free(const std::string& to) { return renamed_ = ripkit::rename_if_free(path_, to); }

  void rename_over(const std::string& to) {
    ripkit::rename_over(path_, to);
    renamed_ = true;
  }

 private:
  std::string path_;
  bool renamed_ = false;
};

}  // namespace

std::string OutputTree::path_of(std::string_view name) const { return join_path(root_, name); }

const std::string* OutputTree::claim(std::string_view name, const std::string& owner) {
  std::string key = lower_case(name);
  const std::scoped_lock lock(mutex_);
  const auto [found, is_new] = owners_.try_emplace(std::move(key), &owner);
  return is_new ? nullptr : found->second;
}

void OutputTree::write(const std::string& name, std::span<const Blob> pieces) {
  const std::string path = path_of(name);
  if (holds(path, pieces)) {
    ++counts_.kept;
    return;
  }
  if (!rules_.dry_run) {
    Temporary temporary(write_temporary(path, pieces));
    while (!temporary.rename_if_free(path)) {
      if (holds(path, pieces)) {  // another run has just written it
        ++counts_.kept;
        return;
      }
      refuse_if_input(path);
      if (rules_.force || type_of_name(path) == FileType::folder) {
        temporary.rename_over(path);  // which a folder refuses
        break;
      }
      move_aside(name);
    }
  }
  ++counts_.written;
}

void OutputTree::overwrite(const std::string& name, std::span<const Blob> pieces) {
  const std::string path = path_of(name);
  refuse_if_input(real_path(path));
  if (!rules_.dry_run && type_of(path) == FileType::other) {
    write_existing_file(path, pieces);
  } else if (!rules_.dry_run) {
    const std::string target = real_path(path);
    Temporary(write_temporary(target, pieces)).rename_over(target);
  }
  ++counts_.written;
}

std::string OutputTree::make_stage(const std::string& name) {
  std::string stage;
  do {
    stage = temporary_beside(path_of(name));
  } while (!make_new_folder(stage));
  return stage;
}

void OutputTree::adopt(const std::string& staged, const std::string& name) {
  const Blob bytes = file_source(staged, size_of_file(staged)).read();
  write(name, {&bytes, 1});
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

std::string OutputTree::write_temporary(const std::string& path, std::span<const Blob> pieces) {
  std::string temporary;
  do {
    temporary = temporary_beside(path);
  } while (!write_new_file(temporary, pieces));
  return temporary;
}

void OutputTree::refuse_if_input(const std::string& path) const {
  if (rules_.is_input && rules_.is_input(join_path(real_path(parent_of(path)), file_name(path)))) {
    fail(Code::clash, "it is an input of this run, and is left as it is");
  }
}

void OutputTree::move_aside(const std::string& name) {
  const std::string all_replaced = path_of(replaced_folder);
  make_folder(all_replaced);
  std::unique_lock lock(mutex_);
  for (unsigned number = 1; moved_to_.empty(); ++number) {
    if (const std::string fresh = join_path(all_replaced, std::to_string(number)); make_new_folder(fresh)) {
      moved_to_ = fresh;
    }
  }
  lock.unlock();
  std::string kept = join_path(moved_to_, name);
  make_folder(parent_of(kept));
  try {
    while (!rename_if_free(path_of(name), kept)) {
      kept += '~';
    }
    ++counts_.moved_aside;
  } catch (const Error&) {
    if (is_taken(path_of(name))) {  // else another run has moved it
      throw;
    }
  }
}

}  // namespace ripkit
