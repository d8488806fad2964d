#include "batch/pack/spool.hpp"

#include "base/fail.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {

Spool::~Spool() {
  if (!folder_.empty()) {
    discard(folder_);
  }
}

Source Spool::hold(const Blob& bytes) {
  constexpr std::uint64_t most_in_memory = 32 * limits::mebibyte;
  if ((total_ += bytes.size()) <= most_in_memory || outputs_.dry_run()) {
    return {"", bytes};
  }
  std::call_once(made_, [&] { folder_ = outputs_.make_stage("spool"); });
  const std::string path = join_path(folder_, std::to_string(files_++));
  if (!write_new_file(path, bytes)) {
    fail(Code::io, "cannot write {}: it exists", path);
  }
  return file_source(path, bytes.size());
}

}  // namespace ripkit
