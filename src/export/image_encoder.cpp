#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "base/reader.hpp"
#include "codec/image_file.hpp"
#include "export/png.hpp"
#include "model/pixels.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

constexpr std::uint64_t cache_bytes = 32 * limits::mebibyte;

/// Only 8-bit RGB and RGBA, because decoding would lose a palette or further bits.
ImageFile repacked(const ImageFile& file) {
  if (file.type != ImageFile::Type::png) {
    return file;
  }
  constexpr std::size_t depth_and_color_type = 24;
  const std::uint16_t kind = Reader(file.bytes.bytes(), std::endian::big).at(depth_and_color_type).u16();
  if (kind != 0x0802 && kind != 0x0806) {
    return file;
  }
  const Blob packed = encode_png(decode(file), Compression::small);
  return packed.size() < file.bytes.size() ? ImageFile{file.type, packed} : file;
}

}  // namespace

struct ImageEncoder::State {
  struct Entry {
    /// Held while encoding, so that a second user waits instead of doing the same work.
    std::mutex mutex;
    std::optional<ImageFile> file;
  };

  Compression compression;
  std::mutex mutex;
  std::unordered_map<std::string, std::shared_ptr<Entry>> entries;
  std::deque<std::pair<std::string, std::size_t>> oldest_first;
  std::uint64_t cached = 0;
  /// The identities of files that passed their check. They outlast the entries, which hold the bytes too.
  std::unordered_set<std::string> intact;

  void check_once(const ImageFile& file, const std::string& identity) {
    if (const std::scoped_lock lock(mutex); intact.contains(identity)) {
      return;
    }
    check_intact(file);
    if (!identity.empty()) {
      const std::scoped_lock lock(mutex);
      intact.insert(identity);
    }
  }

  ImageFile encode(const Image& image, bool keep_jpeg) {
    const MemoryBudget::Lease lease = lease_for(image);
    Picture picture = image.load();
    if (const auto* file = std::get_if<ImageFile>(&picture)) {
      if (keep_jpeg || file->type != ImageFile::Type::jpeg) {
        check_once(*file, image.identity);
        return compression == Compression::small ? repacked(*file) : *file;
      }
      picture = decode(std::move(picture));
    }
    return {ImageFile::Type::png, encode_png(std::get<Pixels>(std::move(picture)), compression)};
  }

  std::shared_ptr<Entry> entry_for(const std::string& key) {
    const std::scoped_lock lock(mutex);
    std::shared_ptr<Entry>& entry = entries[key];
    if (!entry) {
      entry = std::make_shared<Entry>();
    }
    return entry;
  }

  void account_for(const std::string& key, std::size_t size) {
    const std::scoped_lock lock(mutex);
    cached += oldest_first.emplace_back(key, size + 2 * key.size()).second;
    while (cached > cache_bytes) {
      entries.erase(oldest_first.front().first);
      cached -= oldest_first.front().second;
      oldest_first.pop_front();
    }
  }
};

ImageEncoder::ImageEncoder(Compression compression) : state_(new State{compression}) {}
ImageEncoder::~ImageEncoder() = default;

ImageFile ImageEncoder::encode(const Image& image, bool keep_jpeg) {
  if (image.identity.empty()) {
    return state_->encode(image, keep_jpeg);
  }
  const std::string key = (keep_jpeg ? "any:" : "png:") + image.identity;
  const std::shared_ptr<State::Entry> entry = state_->entry_for(key);
  const std::scoped_lock lock(entry->mutex);
  if (!entry->file) {
    entry->file = state_->encode(image, keep_jpeg);
    state_->account_for(key, entry->file->bytes.size());
  }
  return *entry->file;
}

}  // namespace ripkit
