#include "support/parsed.hpp"

#include <fmt/core.h>

#include "codec/image_file.hpp"
#include "model/geometry.hpp"
#include "support/memory_companions.hpp"

namespace ripkit {

void PrintTo(const Rgba& color, std::ostream* out) {
  *out << fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

namespace test {
namespace {

std::string lines_at(Level level, const Diagnostics& diagnostics) {
  std::string lines;
  for (const Message& message : diagnostics.messages()) {
    if (message.level == level) {
      lines += fmt::format("{}: {}\n", name_of(message.code), message.text);
    }
  }
  return lines;
}

}  // namespace

const Asset& Parsed::asset() const {
  if (assets.size() != 1) {
    throw std::runtime_error(fmt::format("{} assets, not one\n{}{}", assets.size(), errors(), warnings()));
  }
  return assets.front().asset;
}

const Scene& Parsed::scene() const { return asset().scene.value(); }

bool Parsed::has_node(std::string_view name) const { return std::ranges::count(scene().nodes, name, &Node::name) > 0; }

const Node& Parsed::node(std::string_view name) const {
  if (!has_node(name)) {
    throw std::runtime_error(fmt::format("there is no node {}\n{}", name, warnings()));
  }
  return *std::ranges::find(scene().nodes, name, &Node::name);
}

const Primitive& Parsed::primitive(std::string_view node_name) const {
  return scene().meshes.at(node(node_name).mesh.value()).primitives.at(0);
}

const Material& Parsed::material(std::string_view node_name) const {
  return scene().materials.at(primitive(node_name).material.value());
}

std::size_t Parsed::triangles() const { return count_triangles(draws_of(scene())); }
std::string Parsed::errors() const { return lines_at(Level::error, diagnostics); }
std::string Parsed::warnings() const { return lines_at(Level::warning, diagnostics); }
std::string Parsed::notes() const { return lines_at(Level::note, diagnostics); }

Parsed parse(const Files& files, const std::string& input, const Options& options) {
  const MemoryCompanions companions(files, input);
  Parsed parsed;
  parsed.assets = load(companions.open(input), companions, options, parsed.diagnostics);
  EXPECT_THAT(parsed.errors(), Not(HasSubstr("internal: ")));
  return parsed;
}

Parsed parse(const std::string& name, const Buffer& bytes, const Options& options) {
  return parse(Files{{name, bytes}}, name, options);
}

std::string format_of(const std::string& name, const Buffer& bytes) {
  const Format* format = detect(Source(name, Blob::own(bytes)));
  return std::string(format != nullptr ? format->name : "foreign");
}

std::vector<Rgba> colors_of(const Image& image) {
  const Pixels pixels = decode(image.load());
  return {pixels.colors().begin(), pixels.colors().end()};
}

std::string error_of(const std::function<void()>& work) try {
  work();
  return "";
} catch (const Error& error) {
  return fmt::format("{}: {}", name_of(error.code()), error.what());
}

testing::AssertionResult is_near(glm::vec3 got, glm::vec3 wanted, float tolerance) {
  return testing::AssertionResult(glm::distance(got, wanted) <= tolerance)
         << fmt::format("({}, {}, {}) against ({}, {}, {})", got.x, got.y, got.z, wanted.x, wanted.y, wanted.z);
}

testing::AssertionResult is_near(glm::vec2 got, glm::vec2 wanted, float tolerance) {
  return is_near(glm::vec3(got, 0), glm::vec3(wanted, 0), tolerance);
}

std::optional<std::filesystem::path> corpus_folder() {
  const std::filesystem::path folder = RIPKIT_SOURCE_DIR "/../shared/corpus";
  return std::filesystem::is_directory(folder) ? std::optional(folder) : std::nullopt;
}

}  // namespace test
}  // namespace ripkit
