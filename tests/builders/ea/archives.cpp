#include <numeric>

#include "builders/ea/files.hpp"

namespace ripkit::build::ea {
namespace {

bool is_new_style(std::string_view magic) { return magic[1] == 'h'; }
std::endian order_of(std::string_view magic) { return magic[3] == 'G' ? std::endian::big : std::endian::little; }

void put_old_record(Writer& chain, const Record& record, bool last) {
  const bool has_size = record.width > 0;
  chain.u8(record.type).u24(last ? 0 : (has_size ? 16 : 4) + record.payload.size());
  if (has_size) {
    chain.u16(record.width).u16(record.height).u32(0).u16(record.swizzled ? 0x2000 : 0).u16(record.extra_levels << 12U);
  }
  chain.bytes(record.payload);
}

void put_new_record(Writer& chain, const Record& record, bool last) {
  const std::size_t header_size = record.width > 0 ? 32 : 16;
  chain.u8(record.type & 0x7FU);
  chain.u24(1 | record.type >> 7U << 1U | (record.swizzled ? 0x4000 : 0) | record.extra_levels << 20U);
  chain.u32(last ? 0 : header_size + record.payload.size()).u32(header_size).u32(record.payload.size());
  if (record.width > 0) {
    chain.u64(0).u32(record.width).u32(record.height);
  }
  chain.bytes(record.payload);
}

}  // namespace

Record long_name(std::string_view name) { return {.type = 0x70, .payload = Writer().text(name).u8(0).data()}; }

Record text(std::string_view words) {
  return {.type = 0x6F, .payload = Writer().u32(words.size()).text(words).u8(0).data()};
}

Record packed(Record record) {
  record.type |= 0x80U;
  record.payload = compress(0x10, record.payload);
  return record;
}

Buffer chain_of(const std::vector<Record>& records, std::string_view magic) {
  Writer chain(order_of(magic));
  for (const Record& record : records) {
    (is_new_style(magic) ? put_new_record : put_old_record)(chain, record, &record == &records.back());
  }
  return chain.data();
}

Buffer archive_of(const std::vector<Entry>& entries, std::string_view magic, std::string_view exporter,
                  const Buffer& filler) {
  const bool new_style = is_new_style(magic);
  std::size_t start = (new_style ? 20 : 16) + filler.size();
  for (const Entry& entry : entries) {
    start += new_style ? 9 + entry.name.size() : 8;
  }
  Writer directory(new_style ? std::endian::big : order_of(magic));
  directory.u32(entries.size());
  new_style ? directory.u32(start) : directory.text(exporter);
  Writer records;
  for (const Entry& entry : entries) {
    const Buffer chain = chain_of(entry.records, magic);
    if (new_style) {
      directory.u32(start + records.size()).u32(chain.size()).text(entry.name).u8(0);
    } else {
      directory.text(entry.name, 4).u32(start + records.size());
    }
    records.bytes(chain);
  }
  directory.text(new_style ? exporter : "").bytes(filler);
  return Writer().text(magic).u32(start + records.size()).bytes(directory.data()).bytes(records.data()).data();
}

Buffer font_of(std::string_view magic, const std::vector<Record>& records) {
  const Buffer chain = chain_of(records);
  Writer file;
  file.text(magic).u32(64 + chain.size()).zeros(20).u32(64);
  file.u16(' ').u8(1).u8(1).u16(1).zeros(26);  // the table of glyphs, whose start looks like a palette
  return file.bytes(chain).data();
}

Buffer big_of(const Members& members, std::string_view magic, std::size_t entry_size) {
  const bool narrow = magic.size() == 2;
  const auto size_of_entry = [&](const std::string& name) {
    return std::max(entry_size, (narrow ? 7 : 9) + name.size());
  };
  std::size_t start = narrow ? 6 : 16;
  for (const auto& [name, bytes] : members) {
    start += size_of_entry(name);
  }
  Writer directory(std::endian::big);
  Writer data;
  for (const auto& [name, bytes] : members) {
    const std::size_t offset = start + data.size();
    narrow ? directory.u24(offset).u24(bytes.size()) : directory.u32(offset).u32(bytes.size());
    directory.text(name, size_of_entry(name) - (narrow ? 6 : 8));
    data.bytes(bytes);
  }
  Writer file(std::endian::big);
  file.text(magic);
  if (narrow) {
    file.u16(start - 4).u16(members.size());
  } else {
    file.bytes(Writer(magic == "BIG4" ? std::endian::little : std::endian::big).u32(start + data.size()).data());
    file.u32(members.size()).u32(start);
  }
  return file.bytes(directory.data()).bytes(data.data()).data();
}

Buffer wwww_of(const std::vector<Buffer>& members) {
  Writer file;
  file.text("wwww").u32(members.size()).zeros(4 * members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    file.patch_u32(8 + 4 * i, file.size()).bytes(members[i]);
  }
  return file.data();
}

Buffer crp_of(const std::vector<Buffer>& archives) {
  Writer file;
  file.text(" raC").u32(0x1A).u32(archives.size()).u32(1).zeros(16 * archives.size());
  for (std::size_t i = 0; i < archives.size(); ++i) {
    const std::size_t entry = 16 + 16 * i;
    file.align(16).patch_u32(entry, 0x73660000 + i).patch_u32(entry + 4, archives[i].size() << 8U | 0xFBU);
    file.patch_u32(entry + 8, 1).patch_u32(entry + 12, file.size() - entry).bytes(archives[i]);
  }
  return file.data();
}

Buffer dbpf_of(const std::vector<Resource>& resources) {
  Writer file;
  Writer index;
  file.text("DBPF").u32(1).zeros(24).u32(7).u32(resources.size()).u32(0).u32(20 * resources.size()).zeros(48);
  for (const Resource& resource : resources) {
    const std::size_t offset = file.size();
    if (resource.compressed) {
      const Buffer stream = compress(0x10, resource.bytes);
      file.u32(stream.size() + 4).bytes(stream);
    } else {
      file.bytes(resource.bytes);
    }
    index.u32(resource.type).u32(0x0986135E).u32(resource.instance).u32(offset).u32(file.size() - offset);
  }
  return file.patch_u32(40, file.size()).bytes(index.data()).data();
}

Buffer counting(std::size_t size) {
  Buffer bytes(size);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

}  // namespace ripkit::build::ea
