#include "cli/drop.hpp"

#include <algorithm>
#include <filesystem>

namespace ripkit::cli {
namespace {

/// With its closing backslash.
std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('\\') + 1); }

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(std::u8string(path.begin(), path.end()), ignored);
}

}  // namespace

bool looks_dropped(const std::vector<std::string>& arguments) {
  return std::ranges::all_of(arguments,
                             [](const std::string& word) { return word.find(":\\") == 1 || word.starts_with("\\\\"); });
}

Request request_for_drop(const std::vector<std::string>& paths, std::optional<FrontEnd> front_end) {
  if (paths.empty()) {
    throw Error(Code::usage, "drop game files or folders on this program, or run it from a command prompt");
  }
  std::string_view common = paths.front();
  for (const std::string& path : paths) {
    common = folder_of(common.substr(0, std::ranges::mismatch(common, path).in1 - common.begin()));
  }
  Request request;
  Batch& batch = request.batch;
  batch.inputs = paths;
  batch.root = common;
  batch.output = batch.root + (std::ranges::any_of(paths, is_folder) ? "out" : "");
  if (front_end) {
    batch.target = front_end->target;
  }
  return request;
}

}  // namespace ripkit::cli
