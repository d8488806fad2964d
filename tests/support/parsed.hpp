#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "builders/writer.hpp"
#include "ripkit/load.hpp"

namespace ripkit {

void PrintTo(const Rgba& color, std::ostream* out);

namespace test {

using build::buffer_of;
using build::Files;
using build::Writer;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// What the library makes of one input. The accessors throw, saying why, if the thing is not there.
struct Parsed {
  std::vector<Loaded> assets;
  Diagnostics diagnostics;

  const Asset& asset() const;
  const Scene& scene() const;
  const Node& node(std::string_view name) const;
  bool has_node(std::string_view name) const;
  /// The first of that node's mesh.
  const Primitive& primitive(std::string_view node_name) const;
  const Material& material(std::string_view node_name) const;
  /// Of all instances.
  std::size_t triangles() const;

  // One message a line, as "code: text".

  std::string errors() const;
  std::string warnings() const;
  std::string notes() const;
};

Parsed parse(const Files& files, const std::string& input, const Options& options = {});
Parsed parse(const std::string& name, const Buffer& bytes, const Options& options = {});

/// The name of the format that detection gives, or "foreign".
std::string format_of(const std::string& name, const Buffer& bytes);
/// Decoded, row by row.
std::vector<Rgba> colors_of(const Image& image);
/// As "code: text". Empty if `work` does not throw Error.
std::string error_of(const std::function<void()>& work);

testing::AssertionResult is_near(glm::vec3 got, glm::vec3 wanted, float tolerance = 1e-5F);
testing::AssertionResult is_near(glm::vec2 got, glm::vec2 wanted, float tolerance = 1e-5F);

/// Where the real files are, if this machine has them. A test that needs them is skipped without.
std::optional<std::filesystem::path> corpus_folder();

}  // namespace test
}  // namespace ripkit
