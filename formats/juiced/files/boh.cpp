#include "juiced/files/boh.hpp"

#include "base/text.hpp"
#include "juiced/files/depth_first.hpp"
#include "juiced/files/fields.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::uint32_t mesh_kind = 0;
constexpr std::uint32_t light_kind = 2;
constexpr std::size_t smallest_node = name_size + matrix_size + 12;

void read_content(Reader& file, TreeNode& node, Outline outline) {
  const std::uint32_t kind = file.u32("kind");
  if (kind == light_kind) {
    node.light = file.text(file.count(1, "light text length"), "light text");
    outline.set("light", *node.light);
  } else if (kind == mesh_kind) {
    const std::string mesh = read_name(file, "mesh");
    outline.set("mesh", mesh);
    node.mesh = equal_ignoring_case(mesh, "NONE") ? "" : file_name(mesh);
  } else {
    file.reject(Code::malformed, "expected kind 0 (mesh) or 2 (light), found {}", kind);
  }
}

}  // namespace

std::vector<TreeNode> read_boh(const Blob& bytes, Outline outline) {
  Reader file = reader_of(bytes);
  std::vector<TreeNode> nodes;
  for (DepthFirst tree; tree.open() || !file.at_end();) {
    check_limit(nodes.size() + 1, limits::nodes, "nodes");
    const std::string label = fmt::format("node {}", nodes.size());
    const Outline entry = outline.child(label);
    file.describe_in(entry);
    TreeNode& node = nodes.emplace_back();
    within(label, [&] {
      node.name = read_name(file, "name");
      entry.set("name", node.name);
      node.matrix = read_matrix(file);
      read_content(file, node, entry);
      node.parent = tree.add(file.count(smallest_node, "child count"));
    });
    if (node.parent) {
      entry.set("parent", *node.parent);
    }
  }
  return nodes;
}

}  // namespace ripkit::juiced
