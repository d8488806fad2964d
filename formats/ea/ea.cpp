#include "ea/ea.hpp"

#include "ea/files/compression.hpp"
#include "ea/files/containers.hpp"
#include "ea/files/fce.hpp"
#include "ea/files/frd.hpp"
#include "ea/files/shape_archive.hpp"
#include "ea/files/tri.hpp"
#include "ea/files/trk.hpp"
#include "ea/scene/car_documents.hpp"
#include "ea/scene/documents.hpp"
#include "ea/scene/track_documents.hpp"

namespace ripkit::ea {
namespace {

std::unique_ptr<Archive> open_big(const ReadContext& context) {
  auto [members, rewrite] = read_big(context);
  return std::make_unique<PlainArchive>(std::move(members), std::move(rewrite));
}

std::uint64_t declared_size(Bytes head) { return unpacked_size(Reader(head)); }

}  // namespace

std::span<const Format> formats() {
  static const std::array table{
      Format{.name = "fsh",
             .description = "EA shape archive (FSH, QFS, SSH, PSH, XSH, MSH, GSH)",
             .versions = {{"SHPI (PC)", true, ""},
                          {"SHPS (PS2)", true, "4-bit, 16-bit, swizzled and GST pixels only without an archive"},
                          {"SHPP (PS1), SHPM (PSP), SHPG (GameCube), SHPX (Xbox)", false,
                           "most pixel orders are confirmed, the archives are not"},
                          {"ShpF, ShpS, ShpM, ShpG, ShpX (new style)", false, ""},
                          {"packed records, transposed images, SHPI mip levels", false, ""},
                          {"PC pixels: DXT5, 4444, P4 (79), Zeebo", false, ""},
                          {"PS2 pixels: 888, GST other than 0E", false, ""},
                          {"console pixels: 14, 15, 18, 19, 40, 41, 43, 58, 5B", false, ""},
                          {"palettes 20, 23, 29, 30 to 33", false, ""}},
             .own_names = {"*.fsh", "*.qfs", "*.ssh", "*.psh", "*.xsh", "*.gsh"},
             .probe = probe_shapes,
             .reader = DocumentReader{.read = open_shapes, .kind = AssetKind::images}},
      Format{.name = "ea-font",
             .description = "EA bitmap font, for its sheet of glyphs",
             .versions = {{"FNTF, FntF (PC)", true, ""}, {"FNTP (PS1)", true, ""}},
             .own_names = {"*.ffn", "*.pfn"},
             .probe = probe_font,
             .reader = DocumentReader{.read = open_font, .kind = AssetKind::images}},
      Format{.name = "ea-big",
             .description = "EA BIG or VIV container",
             .versions = {{"BIGF, BIG4", true, ""}, {"BIGH, C0FB, padded directories", false, ""}},
             .own_names = {"*.viv"},
             .shared_names = {"*.big"},
             .probe = probe_big,
             .reader = ArchiveReader{open_big}},
      Format{.name = "ea-wwww",
             .description = "Need for Speed FAM container or CFM car",
             .versions = {{"wwww", true, ""}, {"CFM cars", true, "on three files"}},
             .own_names = {"*.fam", "*.cfm"},
             .probe = probe_wwww,
             .reader = ArchiveReader{open_wwww}},
      Format{.name = "ea-crp",
             .description = "Porsche Unleashed car, showroom or track",
             .versions = {{"cars", true, "one real car, with another car's .tpg and .clr"},
                          {"showrooms", true, "the layout comes from one real room"},
                          {"tracks", false, "from public notes; refused where its self-checks fail"}},
             .own_names = {"*.crp"},
             .probe = probe_crp,
             .reader = ArchiveReader{.read = open_crp, .reads_whole = true}},
      Format{.name = "dbpf",
             .description = "SimCity 4 package",
             .versions = {{"1.0", true, ""}},
             .own_names = {"*.sc4model", "*.sc4lot", "*.sc4desc"},
             .probe = probe_dbpf,
             .reader = ArchiveReader{open_dbpf}},
      // Last, because its signature is the weakest.
      Format{.name = "ea-compressed",
             .description = "EA compression, around a file of any kind",
             .versions = {{"RefPack (10FB)", true, "also with flag 40, or without a stop code"},
                          {"Huffman (30FB, 32FB)", true, ""},
                          {"byte pairs (46FB)", true, ""},
                          {"Huffman (34FB)", false, ""},
                          {"headers with two sizes or 32-bit sizes", false, ""}},
             .shared_names = {"*.qfs", "*.fsh", "*.ssh", "*.psh", "*.xsh", "*.gsh", "*.crp", "*.viv"},
             .probe = probe_compressed,
             .reader = Decompressor{.unpack = unpack_input, .unpacked_size = declared_size, .repack = repack_input}},
  };
  return table;
}

std::span<const Format> nfs_formats() {
  static const std::array table{
      Format{.name = "nfs-frd",
             .description = "Need for Speed III track",
             .versions = {{"Need for Speed III", true, "on two files; High Stakes tracks are refused"},
                          {"pictures of lane markings", false, ""}},
             .own_names = {"*.frd"},
             .probe = probe_frd,
             .reader = DocumentReader{open_frd}},
      Format{.name = "nfs-trk",
             .description = "Need for Speed II track, with its COL",
             .versions = {{"22", true, "on one file"}},
             .shared_names = {"*.trk"},
             .probe = probe_trk,
             .reader = DocumentReader{open_trk}},
      Format{.name = "nfs-tri",
             .description = "Road of the first Need for Speed",
             .versions = {{"open roads", true, "on one file"}, {"circuits, props of two boards", false, ""}},
             .shared_names = {"*.tri"},
             .probe = probe_tri,
             .reader = DocumentReader{open_tri}},
      Format{.name = "nfs-fce",
             .description = "Need for Speed III or High Stakes model",
             .versions = {{"FCE3", true, "one real car"},
                          {"FCE4", true, "one fan-made car"},
                          {"FCE4 colours and damage", false, ""}},
             .own_names = {"*.fce"},
             .probe = probe_fce,
             .reader = DocumentReader{open_fce}},
  };
  return table;
}

}  // namespace ripkit::ea
