#pragma once

#include <filesystem>

#include "ripkit/bytes.hpp"

// What std::filesystem and the streams cannot do, or not quickly. Paths are UTF-8. Faults throw Error.
namespace ripkit {

/// Exactly `bytes.size()` bytes.
void read_file_range(const std::string& path, std::uint64_t offset, std::span<std::uint8_t> bytes);

/// False, with nothing done, if the name is taken. A write that fails leaves no file.
bool write_new_file(const std::string& path, std::span<const Blob> pieces);
/// For a device or a pipe.
void write_existing_file(const std::string& path, std::span<const Blob> pieces);

/// Renames a file or folder. False, with nothing done, if `to` exists.
bool rename_if_free(const std::string& from, const std::string& to);

unsigned long process_id();

}  // namespace ripkit
