// Textures and materials.
#include "builders/canvas.hpp"
#include "builders/ubisoft/files.hpp"

namespace ripkit::build::ubisoft {
namespace {

Buffer bytes_of_floats(const std::vector<float>& numbers) { return buffer_of(chars_of(bytes_of(numbers))); }

void put_lists(Writer& out, const Parameters& parameters) {
  put_hsem_string(out, "Generic");
  out.u32(parameters.textures.size());
  for (const auto& [key, path] : parameters.textures) {
    put_hsem_string(out, path);
    put_hsem_string(out, key);
  }
  for (Index length = 1; length <= 4; ++length) {
    out.u32(std::ranges::count(parameters.vectors, length, [](const auto& entry) { return entry.second.size(); }));
    for (const auto& [key, numbers] : parameters.vectors) {
      if (numbers.size() == length) {
        put_hsem_string(out, key);
        out.bytes(bytes_of(numbers));
      }
    }
  }
  out.u32(parameters.flags.size());
  for (const std::string& key : parameters.flags) {
    put_hsem_string(out, key);
    out.u32(1);
  }
  out.u32(0);
}

}  // namespace

Buffer xbt_of(Bytes dds, const std::vector<std::string>& companions, std::uint32_t version) {
  Writer file;
  file.text("TBX", 4).u32(version).zeros(version == 11 ? 16 : (version < 123 ? 20 : 28));
  // Real files have a hash here, which may well be printable.
  file.text("hash");
  for (const std::string& path : companions) {
    file.text(path).u8(0);
  }
  file.align(4);
  return file.patch_u32(8, file.size()).bytes(dds).data();
}

Buffer xbt_of(const Pixels& pixels, bool alpha, const std::vector<std::string>& companions) {
  return xbt_of(dds_of(alpha ? "DXT5" : "DXT1", pixels.width(), pixels.height(), blocks_of(pixels, alpha)), companions);
}

Buffer dx10_of(std::uint32_t dxgi_format, std::uint32_t width, std::uint32_t height, Bytes blocks) {
  return dds_of("DX10", width, height, Writer().u32(dxgi_format).u32(3).u32(0).u32(1).u32(0).bytes(blocks).data());
}

Buffer far_cry_2_material(const Parameters& parameters) {
  Writer payload;
  put_hsem_string(payload.zeros(5), "material");
  put_lists(payload, parameters);
  return xbm_of(payload.data());
}

Buffer embedded_material(std::string_view name, const Parameters& parameters) {
  Writer payload;
  put_hsem_string(payload, name);
  put_hsem_string(payload, "PART");
  put_lists(payload, parameters);
  return payload.data();
}

Buffer far_cry_3_material(const Parameters& parameters) {
  std::map<std::string, Buffer> values;
  for (const auto& [key, path] : parameters.textures) {
    values[key] = buffer_of(path + '\0');
  }
  for (const auto& [key, numbers] : parameters.vectors) {
    values[key] = bytes_of_floats(numbers);
  }
  for (const std::string& key : parameters.flags) {
    values[key] = {1};
  }
  Writer file;
  file.text("TAM", 4).zeros(16).text("nbCF").u16(2).zeros(10).u8(0xFF).u32(values.size() + 1).u32(0).u8(0);
  // As in the games, a value that was written before is a reference to it.
  std::map<Buffer, std::size_t> written;
  for (const auto& [key, value] : values) {
    file.u8(0).u32(0).u8(2).u32(0x5E237E06).u8(4).u32(hash_of(key)).u32(0x1D775834);
    const std::size_t here = file.size();
    if (const auto [earlier, is_new] = written.emplace(value, here); is_new) {
      file.u8(value.size()).bytes(value);
    } else {
      file.u8(0xFE).u32(here - earlier->second);
    }
  }
  // The last child repeats the first.
  return file.u8(0xFE).u32(1).data();
}

Buffer watch_dogs_material(const Parameters& parameters) {
  Writer file;
  put_moeg_string(file.text("TAM", 4).u32(7).zeros(60), "material");
  put_moeg_string(file, "DriverGeneric");
  file.align(2).zeros(4).align(4).zeros(17).align(2);
  file.u16(parameters.textures.size() + parameters.vectors.size() + parameters.flags.size());
  const auto start = [&](std::size_t type, std::string_view key) -> Writer& {
    return file.u8(type).u8(0).align(4).u32(hash_of(key));
  };
  for (const std::string& key : parameters.flags) {
    start(6, key).u8(1);
  }
  for (const auto& [key, path] : parameters.textures) {
    put_moeg_string(start(8, key), path);
  }
  for (const auto& [key, numbers] : parameters.vectors) {
    start(numbers.size(), key).bytes(bytes_of(numbers));
  }
  return file.data();
}

}  // namespace ripkit::build::ubisoft
