#include "zip/directory.hpp"

#include <minizip/unzip.h>

#include <map>
#include <utility>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "ripkit/limits.hpp"
#include "zip/stream.hpp"

namespace ripkit::zip {
namespace {

std::string method_name(uLong method) {
  static const std::map<uLong, std::string> names{{9, "Deflate64"},  {12, "bzip2"}, {14, "LZMA"},
                                                  {93, "Zstandard"}, {95, "XZ"},    {98, "PPMd"}};
  const auto found = names.find(method);
  return found != names.end() ? found->second : fmt::format("method {}", method);
}

/// Of the member at which `file` stands.
std::uint64_t data_offset(unzFile file, const unz_file_info64& info) {
  constexpr uLong encrypted = 1;
  constexpr uLong unix_type_bits = 0xF0000000;
  constexpr uLong unix_link = 0xA0000000;
  if ((info.flag & encrypted) != 0) {
    fail(Code::unsupported, "is encrypted; unpack the zip with its password first");
  }
  if (info.compression_method != 0 && info.compression_method != Z_DEFLATED) {
    fail(Code::unsupported, "is packed with {}, and ripkit reads only Deflate; unpack the zip first",
         method_name(info.compression_method));
  }
  if ((info.external_fa & unix_type_bits) == unix_link) {
    fail(Code::unsupported, "is a link, which ripkit does not follow inside a zip");
  }
  if (unzOpenCurrentFile2(file, nullptr, nullptr, /*raw=*/1) != UNZ_OK) {
    fail(Code::malformed, "its header does not agree with the zip's directory");
  }
  const std::uint64_t offset = unzGetCurrentFileZStreamPos64(file);
  unzCloseCurrentFile(file);
  return offset;
}

}  // namespace

std::generator<Entry> entries_of(Source zip) {
  // minizip refuses an empty zip, which is nothing but its end record.
  if (chars_of(zip.head(4).bytes()) == "PK\5\6") {
    co_return;
  }
  Stream stream(std::move(zip));
  zlib_filefunc64_def functions = stream.functions();
  const std::unique_ptr<void, decltype(&unzClose)> file(unzOpen2_64("", &functions), unzClose);
  stream.throw_fault();
  unz_global_info64 directory{};
  if (file == nullptr || unzGetGlobalInfo64(file.get(), &directory) != UNZ_OK) {
    fail(Code::truncated, "the directory at the end of the zip is missing or damaged, as after a broken download");
  }
  check_limit(directory.number_entry, limits::members, "members");
  std::string name(UINT16_MAX, '\0');
  for (std::uint64_t i = 0; i < directory.number_entry; ++i) {
    unz_file_info64 info{};
    const bool sound =
        (i == 0 ? unzGoToFirstFile : unzGoToNextFile)(file.get()) == UNZ_OK &&
        unzGetCurrentFileInfo64(file.get(), &info, name.data(), UINT16_MAX, nullptr, 0, nullptr, 0) == UNZ_OK;
    stream.throw_fault();
    if (!sound) {
      fail(Code::malformed, "entry {} of the zip's directory is damaged", i);
    }
    Entry entry{name.substr(0, info.size_filename), info.uncompressed_size, info.compressed_size,
                static_cast<std::uint32_t>(info.crc), info.compression_method == Z_DEFLATED};
    if (!entry.name.ends_with('/') && !entry.name.ends_with('\\')) {
      entry.offset = attempt([&] { return data_offset(file.get(), info); });
      stream.throw_fault();
      co_yield std::move(entry);
    }
  }
}

}  // namespace ripkit::zip
