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

std::optional<Source> LinkedFiles::find(const std::string& name, const SearchPath& folders) const {
  auto found = attempt([&] { return companions_.find(name, folders); });
  return found ? std::move(*found) : Source::unreadable(name, found.error());
}

std::optional<Source> LinkedFiles::find_loose(const std::string& name) {
  std::optional<Source> file = find(name, folders_);
  if (file) {
    parts_.push_back(*file);
  }
  return file;
}

void LinkedFiles::link_mesh(const std::string& name) {
  if (const auto [entry, is_new] = loose_meshes_.try_emplace(name); is_new) {
    entry->second = find_loose(name);
  }
}

void LinkedFiles::link_texture(const std::string& name) {
  if (name.empty() || textures_.contains(name)) {
    return;
  }
  Link link(name, find_loose(name), places_);
  // Textures were converted between PNG and DDS, and some cars still name the old file.
  const std::string_view extension = file_extension(name);
  const std::string other =
      name.substr(0, name.size() - extension.size()) + (equal_ignoring_case(extension, ".png") ? ".dds" : ".png");
  if (std::optional<Source> file = link.file() ? std::nullopt : find_loose(other)) {
    link = Link(other, std::move(file), "");
  }
  const auto read = [](const Source& source, Diagnostics& /*own*/) { return open_image(source); };
  textures_.try_emplace(name, link.name(), Linked<OpenedImage>(link, read));
}

std::optional<Source> LinkedFiles::mesh_file(const std::string& name) const {
  return mesh_folders_.size() > folders_.size() ? find(name, mesh_folders_) : loose_meshes_.at(name);
}

std::optional<Joe> LinkedFiles::read_mesh(const std::string& name, const std::optional<Source>& file,
                                          Diagnostics& diagnostics) const {
  if (!file) {
    Link(name, file, places_).file_or_warn(diagnostics);
    return std::nullopt;
  }
  return read_companion(*file, diagnostics, [&](Diagnostics& /*own*/) { return read_joe(*file); });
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

}  // namespace ripkit::vdrift
