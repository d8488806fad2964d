#include "ubisoft/ubisoft.hpp"

#include "ubisoft/files/model.hpp"
#include "ubisoft/scene/material_files.hpp"
#include "ubisoft/scene/model_document.hpp"

namespace ripkit::ubisoft {

std::span<const Format> formats() {
  // Materials come first, because an .xbm has the signature of a model.
  static const std::array all{
      Format{
          .name = "xbg-material",
          .description = "Ubisoft material, converted as part of its models",
          .versions = {{".xbm, Far Cry 2 and Avatar", false, ""},
                       {".material.bin, Far Cry 3 and later", false, ""},
                       {".material.bin, Watch Dogs", false, ""}},
          .own_names = {"*.xbm", "*.material.bin"},
          .probe = probe_material,
          .reader = DocumentReader{read_material_document},
      },
      Format{
          .name = "xbg",
          .description = "Ubisoft model: Far Cry, Avatar, Watch Dogs",
          .versions = {{"HSEM 55.6, Far Cry 4", true, "but not part placement or damage states"},
                       {"HSEM 42.6, Far Cry 2 and Avatar", false, "PC and PS3"},
                       {"HSEM 52.3, Far Cry 3", false, ""},
                       {"HSEM 58.6, Far Cry Primal", false, ""},
                       {"HSEM 71.13, Far Cry 5 and New Dawn", false, ""},
                       {"MOEG 97.50, Watch Dogs", false, "with .xbgmip"},
                       {"MOEG 137.70, Watch Dogs 2", false, "unskinned"},
                       {"MOEG 149.70, Watch Dogs: Legion", false,
                        "unskinned; only if a guessed layout passes the checks"}},
          .own_names = {"*.xbg"},
          .probe = probe_model,
          .reader = DocumentReader{.read = read_model_document, .has_parts = true},
      },
      Format{
          .name = "xbt",
          .description = "Ubisoft texture",
          .versions = {{"11, Avatar", true, "Far Cry 2 is said to be the same"},
                       {"112, Far Cry 4", true, ""},
                       {"104, 116, 119: Far Cry 3, 5, 6", false, ""},
                       {"123, 143, 146: Watch Dogs, Legion", false, "BC6H is handed over as DDS"}},
          .own_names = {"*.xbt"},
          .probe = probe_xbt,
          .reader = DocumentReader{.read = read_texture_document, .has_parts = true, .kind = AssetKind::images},
      },
  };
  return all;
}

}  // namespace ripkit::ubisoft
