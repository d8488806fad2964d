#include "ea/scene/fam_art.hpp"

#include "ea/files/containers.hpp"
#include "ea/files/placement.hpp"

namespace ripkit::ea {
namespace {

/// Throws if the directory is damaged.
std::vector<Member> list_whole_wwww(const Source& source) {
  Diagnostics faults;
  std::vector<Member> members = read_wwww({source, faults, {}}).members;
  if (!faults.messages().empty()) {
    fail(faults.messages().front().code, "member {}", faults.messages().front().text);
  }
  return members;
}

Source open_wwww_member(const std::vector<Member>& members, std::size_t position) {
  return item_at(members, position, "member").open();
}

}  // namespace

FamArt::FamArt(const Source& fam, bool is_circuit, Diagnostics& diagnostics)
    : name_(fam.name()), is_circuit_(is_circuit), diagnostics_(diagnostics) {
  const std::vector<Member> members = list_whole_wwww(fam.cached());
  strips_ = list_whole_wwww(open_wwww_member(members, 0));
  boards_ = list_whole_wwww(open_wwww_member(members, 1));
  // A road without models may have something else in their place. Asking for one then gives the warning.
  models_ = attempt([&] { return list_whole_wwww(open_wwww_member(members, 3)); }).value_or(std::vector<Member>());
}

std::optional<FamArt::NamedPicture> FamArt::strip_picture(std::uint8_t texture) {
  const std::size_t group = texture / 3;
  const char letter = "ABC"[texture % 3];
  const std::size_t position = is_circuit_ ? 0 : group;
  if (position >= strips_.size()) {
    return std::nullopt;
  }
  const TextureArchive* archive = pictures_in(strips_, position, "0");
  std::string name = is_circuit_ ? fmt::format("{:02}{}0", group, letter) : fmt::format("{}000", letter);
  if (archive != nullptr && !archive->position_of(name)) {
    return std::nullopt;
  }
  return NamedPicture{archive, std::move(name)};
}

FamArt::NamedPicture FamArt::board_picture(std::uint8_t id) {
  const std::size_t number = id / 4;
  return {pictures_in(boards_, is_circuit_ ? 0 : number, "1"), fmt::format("{:02}00", is_circuit_ ? number : 0)};
}

std::optional<FamArt::Model> FamArt::model(std::uint8_t id) {
  const std::string path = fmt::format("3.{}", id);
  std::optional<Model> result;
  const auto read = [&] {
    const std::vector<Member> members = list_whole_wwww(open_wwww_member(models_, id));
    std::vector<OripPolygon> polygons = read_orip(open_wwww_member(members, 0));
    result = Model{std::move(polygons), pictures_in(members, 1, path)};
  };
  try_piece(fmt::format("{} member {}", name_, path), diagnostics_, read, {Level::warning, Code::bad_companion});
  return result;
}

const TextureArchive* FamArt::pictures_in(const std::vector<Member>& members, std::size_t position,
                                          const std::string& path) {
  const std::string place = fmt::format("{}.{}", path, position);
  const auto [known, is_new] = archives_.try_emplace(place);
  std::optional<TextureArchive>& archive = known->second;
  if (is_new) {
    const std::string name = fmt::format("{} member {}", name_, place);
    const auto read = [&] {
      archive = wwww_pictures(open_wwww_member(members, position), name, place + "_", diagnostics_);
    };
    try_piece(name, diagnostics_, read, {Level::warning, Code::bad_companion});
  }
  return archive ? &*archive : nullptr;
}

}  // namespace ripkit::ea
