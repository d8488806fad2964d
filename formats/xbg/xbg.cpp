#include "xbg/xbg.hpp"

#include "base/text.hpp"
#include "xbg/assemble.hpp"
#include "xbg/hsem.hpp"
#include "xbg/moeg.hpp"
#include "xbg/shading.hpp"
#include "xbg/texture.hpp"

namespace ripkit::xbg {
namespace {

constexpr std::string_view instincts_magic{"\0\x09\x01\x01", 4};

Match probe_model(const Probe& file) {
  return starts_with(file.head, "HSEM") || starts_with(file.head, "MOEG") ? Match::certain : Match::no;
}

Model read_model(Context& context, Bytes bytes) {
  if (starts_with(bytes, "HSEM")) {
    return read_hsem(context, bytes);
  }
  if (starts_with(bytes, "MOEG")) {
    return read_moeg(context, bytes);
  }
  if (starts_with(bytes, instincts_magic)) {
    fail(Code::unsupported, "this is a Far Cry Instincts model, an unrelated format that ripkit does not read");
  }
  fail(Code::malformed, "offset 0x0: expected 'HSEM' or 'MOEG', found '{}'", printable(chars_of(bytes).substr(0, 4)));
}

Asset parse_model(Context& context) {
  const Blob bytes = context.source.read();
  return {.scene = assemble(read_model(context, bytes.bytes()), context)};
}

std::vector<Source> parts_of_model(Context& context) {
  const Blob file = context.source.read();
  const Bytes bytes = file.bytes();
  return files_of(starts_with(bytes, "MOEG") ? moeg_materials(bytes) : hsem_materials(bytes), context);
}

Match probe_texture(const Probe& file) { return starts_with(file.head, xbt_magic) ? Match::certain : Match::no; }

std::vector<Source> parts_of_texture(Context& context) { return open_xbt(context.source, context).companions; }

Match probe_material(const Probe& file) {
  if (starts_with(file.head, "HSEM")) {
    const bool is_material =
        matches_wildcard("*.xbm", file.source.name()) || Reader(file.head).at(32).text(4) == "LTMD";
    return is_material ? Match::certain : Match::no;
  }
  // X bitmaps are C source.
  if (starts_with(file.head, "#") || starts_with(file.head, "/*")) {
    return Match::namesake;
  }
  return starts_with(file.head, tam_magic) ? Match::possible : Match::no;
}

Asset parse_material(Context& context) {
  describe(read_material(context.source.read().bytes()), context.outline);
  context.diagnostics.note(Code::empty, "a material is converted as part of the models that use it");
  return {};
}

}  // namespace

const Format& model_format() {
  static const Format format{
      .name = "xbg",
      .description = "Ubisoft model: Far Cry, Avatar, Watch Dogs",
      .versions = {{"HSEM 55.6, Far Cry 4", true, "but not part placement or damage states"},
                   {"HSEM 42.6, Far Cry 2 and Avatar", false, "PC and PS3"},
                   {"HSEM 52.3, Far Cry 3", false, ""},
                   {"HSEM 58.6, Far Cry Primal", false, ""},
                   {"HSEM 71.13, Far Cry 5 and New Dawn", false, ""},
                   {"MOEG 97.50, Watch Dogs", false, "with .xbgmip"},
                   {"MOEG 137.70, Watch Dogs 2", false, "unskinned"},
                   {"MOEG 149.70, Watch Dogs: Legion", false, "unskinned; only if a guessed layout passes the checks"}},
      .own_names = {"*.xbg"},
      .probe = probe_model,
      .parse = parse_model,
      .parts = parts_of_model,
  };
  return format;
}

const Format& texture_format() {
  static const Format format{
      .name = "xbt",
      .description = "Ubisoft texture",
      .versions = {{"11, Avatar", true, "Far Cry 2 is said to be the same"},
                   {"112, Far Cry 4", true, ""},
                   {"104, 116, 119: Far Cry 3, 5, 6", false, ""},
                   {"123, 143, 146: Watch Dogs, Legion", false, "BC6H is handed over as DDS"}},
      .own_names = {"*.xbt"},
      .probe = probe_texture,
      .parse = parse_xbt,
      .parts = parts_of_texture,
  };
  return format;
}

const Format& material_format() {
  static const Format format{
      .name = "xbg-material",
      .description = "Ubisoft material, converted as part of its models",
      .versions = {{".xbm, Far Cry 2 and Avatar", false, ""},
                   {".material.bin, Far Cry 3 and later", false, ""},
                   {".material.bin, Watch Dogs", false, ""}},
      .own_names = {"*.xbm", "*.material.bin"},
      .probe = probe_material,
      .parse = parse_material,
  };
  return format;
}

}  // namespace ripkit::xbg
