#pragma once

#include "io/delivery.hpp"

namespace ripkit {

/// Decides which outputs of an earlier run `--skip-existing` keeps: those that are whole, and no older than any file
/// that the input reads.
class Resume {
 public:
  /// Keeps nothing.
  Resume() = default;
  Resume(const Delivery& delivery, FileTime newest_read) : delivery_(&delivery), newest_read_(newest_read) {}

  /// A model or picture, and all its side files. Empty if it has to be written.
  std::vector<std::string> files_of(const std::string& name) const;
  /// Whether a model that had to be exported anyway is there just so. Otherwise it may lack a file that has turned up
  /// since.
  bool confirms(std::span<const Output> files) const;
  /// For a file that can be anything.
  bool keeps(const std::string& name, std::uint64_t size) const;

 private:
  std::optional<FileInfo> info_of_output(const std::string& name) const;
  bool add_if_whole(const std::string& name, std::optional<std::uint64_t> size, std::set<std::string>& names) const;

  const Delivery* delivery_ = nullptr;
  FileTime newest_read_ = 0;
};

}  // namespace ripkit
