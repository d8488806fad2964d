#include "files/opened_file.hpp"

#include "base/attempt.hpp"
#include "base/content.hpp"
#include "base/fail.hpp"
#include "files/unpack.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

using Reading = decltype(KnownFile::own_reader)::value_type;

Reading reading_of(const Format& format) {
  if (const ArchiveReader* reader = reader_as<ArchiveReader>(&format)) {
    return Member::ReadArchive(reader->read);
  }
  return Member::ReadDocument(std::get<DocumentReader>(format.reader).read);
}

}  // namespace

bool can_have_parts(const Format* format) {
  const DocumentReader* document = reader_as<DocumentReader>(format);
  const Decompressor* layer = reader_as<Decompressor>(format);
  return (document != nullptr && document->has_parts) || (layer != nullptr && layer->has_parts);
}

bool KnownFile::may_have_parts() const {
  constexpr std::uint64_t largest_unpacked = 16 * limits::mebibyte;
  return can_have_parts(format) &&
         (reader_as<Decompressor>(format) == nullptr || size_in_memory(source, format) <= largest_unpacked);
}

OpenedFile::OpenedFile(const KnownFile& file, FileTree& tree, bool many_builds, Outline outline)
    : source(file.source), format(file.format), companions(file.homes, tree, many_builds) {
  guarded(diagnostics, [&] {
    if (!file.own_reader) {
      const Unpacked plain = unpack({source, format}, diagnostics, outline, file.forced);
      source = plain.source;
      format = plain.format;
      if (format == nullptr) {
        return;
      }
      outline.set("format", format->name);
    }
    const ReadContext context{source, diagnostics, outline};
    const Reading reading = file.own_reader ? *file.own_reader : reading_of(*format);
    if (const auto* read_archive = std::get_if<Member::ReadArchive>(&reading)) {
      std::shared_ptr<const Archive> read = (*read_archive)(context);
      mount = Mount::of(read, std::string(source.name()), file.homes.front());
      linked_homes.assign(file.homes.begin() + 1, file.homes.end());
      archive = std::move(read);
      return;
    }
    source = companions.kept(source);
    std::unique_ptr<Document> read = std::get<Member::ReadDocument>(reading)(context);
    read->link({companions, diagnostics, outline});
    document = std::move(read);
  });
  diagnostics.merge(companions.faults());
}

KnownFile placed_member(const OpenedFile& archive, const Member& member, Source source, const Format* format) {
  KnownFile file{TreeFile{std::move(source)}};
  file.homes.push_back(archive.mount->folder_of(member.name));
  file.homes.append_range(archive.linked_homes);
  file.format = format;
  if (member.read) {
    file.own_reader = member.read;
  } else if (member.read_archive) {
    file.own_reader = member.read_archive;
  }
  return file;
}

KnownFile open_member(const OpenedFile& archive, const Member& member) {
  const Source source = member.open();
  return placed_member(archive, member, source, member.has_own_reader() ? archive.format : detect(source));
}

const Format* forced_format(std::string_view name) {
  const Format* format = find_format(name);
  if (format == nullptr && !name.empty()) {
    fail(Code::usage, "there is no format '{}'; `ripkit formats` lists them", name);
  }
  return format;
}

const Format* identify(const Source& source, const Format* forced, bool named) {
  const Format* detected = detect(source, named);
  if (forced == nullptr || is_apple_double(source.head(4).bytes())) {
    return detected;
  }
  const bool is_under_compression =
      reader_as<Decompressor>(detected) != nullptr && reader_as<Decompressor>(forced) == nullptr;
  return is_under_compression ? detected : forced;
}

}  // namespace ripkit
