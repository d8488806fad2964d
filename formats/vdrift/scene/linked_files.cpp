#include "vdrift/scene/linked_files.hpp"

#include <ranges>

#include "base/text.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::vdrift {

SearchPath search_path(const std::string& own, const std::string& home) {
  return {own, home + "../../carparts", home + "../../trackparts"};
}

Object link_credits(const LinkContext& context, const std::string& home) {
  std::vector<std::string> lines;
  if (const std::optional<Source> about = context.companions.find("about.txt", {home})) {
    const auto read = [&] {
      const Blob bytes = about->read();
      lines.assign_range(split_lines(text_of(bytes.bytes())) | std::views::transform(trim) |
                         std::views::transform([](std::string_view line) { return std::string(line); }));
    };
    try_piece(about->name(), context.diagnostics, read, {.code = Code::bad_companion});
  }
  std::erase(lines, "");
  if (lines.empty()) {
    return {};
  }
  context.outline.set("title", lines.front());
  return {{"title", lines.front()}, {"about", join({lines.begin() + 1, lines.end()}, "\n")}};
}

void LinkedFiles::link_mesh(const std::string& name, const Companions& companions, const SearchPath& folders,
                            const std::string& places) {
  if (!meshes_.contains(name)) {
    const auto found = attempt([&] { return companions.find(name, folders); });
    const Link link(name, found ? *found : Source::unreadable(name, found.error()), found && *found ? "" : places);
    meshes_.try_emplace(name, link, [](const Source& file, Diagnostics& /*own*/) { return read_joe(file); });
  }
}

void LinkedFiles::link_texture(const std::string& name, const Companions& companions, const SearchPath& folders) {
  if (name.empty() || textures_.contains(name)) {
    return;
  }
  Link link(companions, name, folders);
  if (!link.file()) {
    // Textures were converted between PNG and DDS, and some cars still name the old file.
    const std::string_view extension = file_extension(name);
    const std::string other =
        name.substr(0, name.size() - extension.size()) + (equal_ignoring_case(extension, ".png") ? ".dds" : ".png");
    if (std::optional<Source> file = companions.find(other, folders)) {
      link = Link(other, std::move(file), "");
    }
  }
  const auto read = [](const Source& file, Diagnostics& /*own*/) { return open_image(file); };
  textures_.try_emplace(name, link.name(), Linked<OpenedImage>(link, read));
}

void LinkedFiles::link_textures(const DrawStyle& style, const Companions& companions, const SearchPath& folders) {
  for (const std::string* name : {&style.diffuse, &style.specular, &style.normal}) {
    link_texture(*name, companions, folders);
  }
  for (const Glow& glow : style.glows) {
    link_texture(glow.texture, companions, folders);
  }
}

const OpenedImage* LinkedFiles::texture(const std::string& name, Diagnostics& diagnostics) const {
  const LinkedTexture& texture = textures_.at(name);
  if (texture.name != name) {
    diagnostics.warn(Code::missing_companion, fmt::format("{} not found; {} is used instead", name, texture.name),
                     name);
  }
  const OpenedImage* image = texture.image.get(diagnostics);
  if (image != nullptr && equal_ignoring_case(file_extension(texture.name), ".dds")) {
    warn_unconfirmed(diagnostics, "DDS textures in VDrift");
  }
  return image;
}

std::vector<Source> LinkedFiles::found() const {
  std::vector<Source> files;
  const auto add = [&](const std::optional<Source>& file) {
    if (file) {
      files.push_back(*file);
    }
  };
  std::ranges::for_each(meshes_ | std::views::values, add, &Linked<Joe>::file);
  std::ranges::for_each(textures_ | std::views::values, add,
                        [](const LinkedTexture& texture) { return texture.image.file(); });
  return files;
}

}  // namespace ripkit::vdrift
