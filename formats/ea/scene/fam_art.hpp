#pragma once

#include "ea/scene/orip_mesh.hpp"
#include "ripkit/archive.hpp"

namespace ripkit::ea {

/// The pictures and models that a FAM holds for a TRI road, each read when it is first asked for. For one build.
class FamArt {
 public:
  struct NamedPicture {
    /// Null if it is damaged, which has been reported.
    const TextureArchive* archive;
    std::string name;
  };

  struct Model {
    std::vector<OripPolygon> polygons;
    /// Null if it is damaged, which has been reported.
    const TextureArchive* pictures;
  };

  /// Throws unless `fam` has the members of a road's. A circuit has other names for its pictures.
  FamArt(const Source& fam, bool is_circuit, Diagnostics& diagnostics);

  /// Nothing if the FAM has no such picture: the strip is then not drawn.
  std::optional<NamedPicture> strip_picture(std::uint8_t texture);
  NamedPicture board_picture(std::uint8_t id);
  /// Nothing, with a warning, if it is missing or damaged.
  std::optional<Model> model(std::uint8_t id);

 private:
  const TextureArchive* pictures_in(const std::vector<Member>& members, std::size_t position, const std::string& path);

  std::string name_;
  bool is_circuit_;
  Diagnostics& diagnostics_;
  std::vector<Member> strips_;
  std::vector<Member> boards_;
  std::vector<Member> models_;
  /// By their positions in the FAM, as "0.12".
  std::map<std::string, std::optional<TextureArchive>> archives_;
};

}  // namespace ripkit::ea
