#pragma once

#include <optional>

#include "io/output_tree.hpp"

namespace ripkit {

/// The outputs of one input. Thread-safe.
///
/// Creating a small file costs more than encoding it. So if the input's own folder is new, it is filled under a
/// hidden name and renamed once, instead of renaming each file.
class Delivery {
 public:
  /// `owner` names the input in messages, and must outlive the tree.
  Delivery(OutputTree& tree, const std::string& owner, std::string own_folder)
      : tree_(tree), owner_(owner), own_folder_(std::move(own_folder)) {}
  Delivery(const Delivery&) = delete;
  Delivery& operator=(const Delivery&) = delete;
  ~Delivery();

  void write(const std::string& name, std::span<const Blob> pieces);
  void overwrite(const std::string& name, std::span<const Blob> pieces);
  /// Counts a file as this input's output if it is there already.
  bool keep_existing(const std::string& name);

  /// Brings what is staged into place, and gives the paths of all outputs, sorted.
  std::vector<std::string> finish();

 private:
  void claim(const std::string& name);
  void record(const std::string& name);
  /// Nothing if `name` is not to be staged.
  std::optional<std::string> staged_path(const std::string& name);

  OutputTree& tree_;
  const std::string& owner_;
  std::string own_folder_;
  std::mutex mutex_;
  /// Unset until the first file for the own folder comes; empty if that folder exists.
  std::optional<std::string> stage_;
  std::set<std::string, std::less<>> stage_folders_;
  std::vector<std::string> names_;
};

}  // namespace ripkit
