#include "ea/files/shape_resize.hpp"

#include <map>
#include <ranges>

#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint64_t widest_alignment = 16;
constexpr std::int64_t longest_link = 0x7FFFFF;
constexpr std::uint64_t archive_size_at = 4;

bool has_hot_spots(const RecordChain& image) {
  return std::ranges::any_of(image.attachment_offsets, [&](std::uint64_t offset) {
    const ShapeRecord record = read_record(image.head.file, offset, image.head.entry_end, RecordRole::follower);
    return record.type == attachment::hot_spots && payload_size(record) >= 4 &&
           Reader(read_payload(record, 4, "hot spots").bytes()).u32() > 0;
  });
}

/// Exporters leave positions in pictures that have no use for them, so it takes several, and most of those there are.
bool is_page_of_tiles(const ShapeArchive& archive) {
  std::size_t images = 0;
  std::size_t placed = 0;
  for (const ShapeEntry& entry : archive.entries) {
    if (entry.records && entry.records->head.is_image()) {
      ++images;
      placed += entry.records->head.position != glm::ivec2(0) ? 1 : 0;
    }
  }
  return images > 1 && 2 * placed > images;
}

/// What the archive's entries start at multiples of, or its images are padded to, whichever is more.
std::uint64_t alignment_of(const ShapeArchive& archive) {
  std::uint64_t starts = widest_alignment;
  std::uint64_t lengths = widest_alignment;
  for (const ShapeEntry& entry : archive.entries) {
    const ShapeRecord& head = entry.chain().head;
    starts |= head.offset;
    lengths |= head.is_image() ? head.end - head.offset : 0;
  }
  return std::uint64_t{1} << std::max(std::countr_zero(starts), std::countr_zero(lengths));
}

class ArchiveResizer {
 public:
  ArchiveResizer(const ShapeArchive& archive, const Source& source)
      : archive_(archive),
        source_(source),
        declared_size_(Reader(source.read(archive_size_at, 4).bytes()).u32()),
        alignment_(alignment_of(archive)) {}

  /// Images must come in the order of their offsets.
  void replace(ResizedImage image) {
    const std::uint64_t start = image.record.payload_offset;
    const std::uint64_t old_size = image.old_size + padding_after(image);
    // What follows moves by a multiple of the alignment.
    image.payload.resize(image.payload.size() + (old_size - image.payload.size()) % alignment_);
    const std::int64_t before = growth_.empty() ? 0 : growth_.rbegin()->second;
    growth_.emplace(start, before + std::ssize(image.payload) - static_cast<std::int64_t>(old_size));
    set_field(image.record.offset + 4, 4, image.dimensions.x | image.dimensions.y << 16U);
    splices_.emplace_back(Extent{source_.path(), start, old_size}, Blob::own(std::move(image.payload)));
  }

  std::vector<Splice> finish() && {
    check_limit(moved(static_cast<std::int64_t>(source_.size())), limits::file_bytes, "bytes in one shape archive");
    move_field(archive_size_at, declared_size_);
    std::set<std::uint64_t> mended;
    for (const auto& [position, entry] : std::views::enumerate(archive_.entries)) {
      move_field(20 + 8 * position, entry.offset);
      if (mended.insert(entry.offset).second) {
        within(fmt::format("entry {}", position), [&] { mend_links(entry.chain().head); });
      }
    }
    return std::move(splices_);
  }

 private:
  /// The zeros that round the old pixels up. Any other filler stays, as does what lies past the declared size.
  std::uint64_t padding_after(const ResizedImage& image) const {
    const std::uint64_t start = image.record.payload_offset + image.old_size;
    const std::uint64_t end = declared_size_ >= start ? std::min(image.record.end, declared_size_) : image.record.end;
    const Blob padding = source_.read(start, (end - start) % alignment_);
    return std::ranges::all_of(padding.bytes(), [](std::uint8_t byte) { return byte == 0; }) ? padding.size() : 0;
  }

  /// Where the byte at `offset` comes to lie.
  std::int64_t moved(std::int64_t offset) const {
    const auto next = growth_.lower_bound(offset);
    return next == growth_.begin() ? offset : offset + std::prev(next)->second;
  }

  void mend_links(ShapeRecord record) {
    while (record.link != 0) {
      const auto from = static_cast<std::int64_t>(record.offset);
      const std::int64_t link = moved(from + record.link) - moved(from);
      if (link > longest_link || link < -longest_link - 1) {
        fail(Code::unfit, "a link between its records would span {} bytes, and the longest is {}", std::abs(link),
             longest_link);
      }
      if (link != record.link) {
        set_field(record.offset + 1, 3, link);
      }
      if (record.link < 0 || record.offset + record.link + 4 > record.entry_end) {
        return;
      }
      record = read_record(record.file, record.offset + record.link, record.entry_end, RecordRole::follower);
    }
  }

  /// For a u32 that holds `offset`.
  void move_field(std::uint64_t at, std::uint64_t offset) {
    if (const std::int64_t value = moved(static_cast<std::int64_t>(offset)); std::cmp_not_equal(value, offset)) {
      set_field(at, 4, value);
    }
  }

  void set_field(std::uint64_t at, std::size_t size, std::int64_t value) {
    const Blob word = Blob::own(std::array{value});
    splices_.emplace_back(Extent{source_.path(), at, size}, word.share(word.bytes().first(size)));
  }

  const ShapeArchive& archive_;
  const Source& source_;
  std::uint64_t declared_size_;
  std::uint64_t alignment_;
  /// By the start of an image's pixels, how far all that follows them moves.
  std::map<std::int64_t, std::int64_t> growth_;
  std::vector<Splice> splices_;
};

}  // namespace

void require_resizable(const ShapeArchive& archive, const RecordChain& image) {
  if (archive.is_font()) {
    fail(Code::unfit, "the table of a font places its glyphs by pixel");
  }
  if (archive.exporter == "WRAP" || archive.exporter == "LN32") {
    fail(Code::unfit, "the models and screens of the first Need for Speed place their pictures by pixel");
  }
  if (is_page_of_tiles(archive)) {
    fail(Code::unfit, "the pictures of the archive are tiles of one screen or texture page");
  }
  if (has_hot_spots(image)) {
    fail(Code::unfit, "it has hot spots, which are placed by pixel");
  }
  if (image.head.payload_offset != image.head.offset + 16) {
    fail(Code::unsupported, "its pixels lie apart from its header");
  }
  for (const auto& [position, entry] : std::views::enumerate(archive.entries)) {
    if (!entry.records || entry.records->cut_short) {
      fail(Code::unfit, "entry {} of the archive is damaged, so it cannot be moved", position);
    }
  }
}

std::vector<Splice> resize_images(const ShapeArchive& archive, std::vector<ResizedImage> images) {
  if (images.empty()) {
    return {};
  }
  std::ranges::sort(images, {}, [](const ResizedImage& image) { return image.record.offset; });
  const std::shared_ptr<const RecordFile> file = images.front().record.file;
  ArchiveResizer resizer(archive, file->source);
  for (ResizedImage& image : images) {
    resizer.replace(std::move(image));
  }
  return std::move(resizer).finish();
}

}  // namespace ripkit::ea
