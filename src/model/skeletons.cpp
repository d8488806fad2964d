#include "model/skeletons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_relational.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <numeric>
#include <set>

#include "model/geometry.hpp"
#include "model/nodes.hpp"
#include "model/pose.hpp"
#include "ripkit/text.hpp"

namespace ripkit {
namespace {

/// The skeleton of one model. Skeletons with the same bones list them in the same order.
struct Skeleton {
  struct Bone {
    Index node;
    /// Its position in Skin::joints.
    Index joint;
    /// Nothing for a root.
    std::optional<Index> parent;
    /// The nodes that hang on it and are no bones.
    std::vector<Index> attached;
  };

  Index top;
  Index skin;
  /// The nodes that have the skin.
  std::vector<Index> skinned;
  std::vector<Bone> bones;
  /// Whether it can take another rest pose.
  bool is_adjustable = true;
};

/// The name and the parent of each bone. A lone root is named after its file, so its name is left out.
using BoneTree = std::vector<std::pair<std::string, std::optional<Index>>>;

bool nearly_equal(const glm::mat4& a, const glm::mat4& b) { return glm::all(glm::equal(a, b, 1e-4F)); }

/// Runs `work` on each primitive that the skeleton moves, once.
void for_each_skinned(Scene& scene, const Skeleton& skeleton, const std::function<void(Primitive&)>& work) {
  std::set<Index> meshes;
  for (const Index node : skeleton.skinned) {
    meshes.insert(scene.nodes[node].mesh.value());
  }
  for (const Index mesh : meshes) {
    std::ranges::for_each(scene.meshes[mesh].primitives, work);
  }
}

/// Runs `work` on each joint that has weight in a vertex.
void for_each_influence(Primitive& primitive, const auto& work) {
  for (std::vector<Influences>& set : primitive.influence_sets) {
    for (Influences& vertex : set) {
      for (int i = 0; i < 4 && vertex.weights[i] > 0; ++i) {
        work(vertex.joints[i]);
      }
    }
  }
}

class SkeletonJoiner {
 public:
  SkeletonJoiner(Scene& scene, Diagnostics& diagnostics)
      : scene_(scene),
        diagnostics_(diagnostics),
        worlds_(world_matrices(scene)),
        children_(scene.nodes.size()),
        successors_(scene.nodes.size()),
        kept_(scene.nodes.size(), true) {
    std::ranges::iota(successors_, 0);
    for (const Node& node : scene.nodes) {
      if (node.parent) {
        children_[*node.parent].push_back(tops_.size());
      }
      tops_.push_back(node.parent ? tops_[*node.parent] : tops_.size());
    }
    for (const Animation& animation : scene.animations) {
      for (const Channel& channel : animation.channels) {
        animated_[tops_[channel.node]].insert(channel.node);
      }
    }
  }

  void run() {
    for (const auto& [tree, alike] : skeletons_by_tree()) {
      if (alike.size() > 1 && std::ranges::all_of(alike, &Skeleton::is_adjustable)) {
        settle_on_one_rest_pose(alike);
        std::ranges::for_each(std::span(alike).subspan(1),
                              [&](const Skeleton& other) { absorb(alike.front(), other); });
      } else {
        join_exact_likes(alike);
      }
    }
    for (Animation& animation : scene_.animations) {
      for (Channel& channel : animation.channels) {
        channel.node = successors_[channel.node];
      }
    }
    keep_nodes(scene_, kept_);
  }

 private:
  std::map<BoneTree, std::vector<Skeleton>> skeletons_by_tree() const {
    std::map<Index, std::vector<Index>> skinned_by_top;
    for (Index i = 0; i < scene_.nodes.size(); ++i) {
      if (scene_.nodes[i].skin) {
        skinned_by_top[tops_[i]].push_back(i);
      }
    }
    std::map<BoneTree, std::vector<Skeleton>> found;
    for (const auto& [top, skinned] : skinned_by_top) {
      Skeleton skeleton{top, *scene_.nodes[skinned.front()].skin, skinned};
      const BoneTree tree = list_bones(skeleton);
      if (can_be_joined(skeleton)) {
        found[tree].push_back(std::move(skeleton));
      }
    }
    return found;
  }

  BoneTree list_bones(Skeleton& skeleton) const {
    const std::vector<Index>& joints = scene_.skins[skeleton.skin].joints;
    const std::set<Index> nodes(joints.begin(), joints.end());
    const auto is_root = [&](Index node) { return !nodes.contains(scene_.nodes[node].parent.value()); };
    const bool has_lone_root = std::ranges::count_if(joints, is_root) == 1;
    std::multimap<std::string, Index> by_name;
    for (Index joint = 0; joint < joints.size(); ++joint) {
      by_name.emplace(has_lone_root && is_root(joints[joint]) ? "" : scene_.nodes[joints[joint]].name, joint);
    }
    std::map<Index, Index> bone_of_node;
    for (const auto& [name, joint] : by_name) {
      bone_of_node.emplace(joints[joint], bone_of_node.size());
    }
    BoneTree tree;
    for (const auto& [name, joint] : by_name) {
      const Index node = joints[joint];
      Skeleton::Bone& bone = skeleton.bones.emplace_back(node, joint, std::nullopt, children_[node]);
      std::erase_if(bone.attached, [&](Index child) { return nodes.contains(child); });
      if (!is_root(node)) {
        bone.parent = bone_of_node.at(*scene_.nodes[node].parent);
      }
      tree.emplace_back(name, bone.parent);
      skeleton.is_adjustable &= std::abs(glm::determinant(worlds_[node])) > 1e-12F;
    }
    skeleton.is_adjustable &= !animated_.contains(skeleton.top);
    return tree;
  }

  /// Not if the model is a crowd of figures, if it is moved as a whole, or if its bones hang from several places.
  bool can_be_joined(const Skeleton& skeleton) const {
    std::set<Index> bases;
    for (const Skeleton::Bone& bone : skeleton.bones) {
      if (!bone.parent) {
        bases.insert(*scene_.nodes[bone.node].parent);
      }
    }
    const auto animated = animated_.find(skeleton.top);
    for (std::optional<Index> node = *bases.begin(); node; node = scene_.nodes[*node].parent) {
      if (animated != animated_.end() && animated->second.contains(*node)) {
        return false;
      }
    }
    return skeleton.bones.size() > 1 && bases.size() == 1 &&
           std::ranges::all_of(skeleton.skinned, [&](Index node) { return scene_.nodes[node].skin == skeleton.skin; });
  }

  bool have_same_rest_pose(const Skeleton& a, const Skeleton& b) const {
    return std::ranges::equal(a.bones, b.bones, [&](const Skeleton::Bone& x, const Skeleton::Bone& y) {
      return nearly_equal(worlds_[x.node], worlds_[y.node]) &&
             nearly_equal(local_matrix(scene_.nodes[x.node]), local_matrix(scene_.nodes[y.node])) &&
             nearly_equal(scene_.skins[a.skin].inverse_binds[x.joint], scene_.skins[b.skin].inverse_binds[y.joint]);
    });
  }

  void join_exact_likes(const std::vector<Skeleton>& alike) {
    std::vector<const Skeleton*> distinct;
    for (const Skeleton& skeleton : alike) {
      const auto same =
          std::ranges::find_if(distinct, [&](const Skeleton* other) { return have_same_rest_pose(*other, skeleton); });
      if (same != distinct.end()) {
        absorb(**same, skeleton);
        continue;
      }
      if (!distinct.empty()) {
        diagnostics_.note(Code::left_out,
                          fmt::format("{} keeps its own skeleton: it has the bones of {}, but in another rest pose, "
                                      "which the animations depend on",
                                      name_of(skeleton), name_of(alike.front())));
      }
      distinct.push_back(&skeleton);
    }
  }

  /// For each bone, whether a vertex or a node depends on it.
  std::vector<bool> bones_in_use(const Skeleton& skeleton) {
    std::vector<bool> weighted(skeleton.bones.size());
    for_each_skinned(scene_, skeleton, [&](Primitive& primitive) {
      for_each_influence(primitive, [&](std::uint16_t joint) { weighted[joint] = true; });
    });
    std::vector<bool> used(skeleton.bones.size());
    for (Index i = 0; i < used.size(); ++i) {
      const bool is_needed = weighted[skeleton.bones[i].joint] || !skeleton.bones[i].attached.empty();
      for (std::optional<Index> bone = i; is_needed && bone && !used[*bone]; bone = skeleton.bones[*bone].parent) {
        used[*bone] = true;
      }
    }
    return used;
  }

  /// The parts of a character disagree mostly on bones that they do not use: boots have a face of their own.
  void settle_on_one_rest_pose(const std::vector<Skeleton>& alike) {
    const Skeleton& first = alike.front();
    std::vector<std::vector<bool>> used;
    std::vector<bool> is_settled(first.bones.size());
    for (const Skeleton& skeleton : alike) {
      used.push_back(bones_in_use(skeleton));
      for (Index i = 0; i < first.bones.size(); ++i) {
        if (used.back()[i] && !is_settled[i] && first.bones[i].parent) {
          scene_.nodes[first.bones[i].node].transform = scene_.nodes[skeleton.bones[i].node].transform;
          is_settled[i] = true;
        }
      }
    }
    const std::vector<glm::mat4> settled = present_worlds(first);
    for (Index i = 0; i < alike.size(); ++i) {
      rebind(alike[i], settled);
      note_moved_pivots(alike[i], used[i], settled);
    }
  }

  std::vector<glm::mat4> present_worlds(const Skeleton& skeleton) const {
    std::vector<Index> parents_first(skeleton.bones.size());
    std::ranges::iota(parents_first, 0);
    std::ranges::sort(parents_first, {}, [&](Index i) { return skeleton.bones[i].node; });
    std::vector<glm::mat4> worlds(skeleton.bones.size());
    for (const Index i : parents_first) {
      const Skeleton::Bone& bone = skeleton.bones[i];
      worlds[i] = bone.parent ? worlds[*bone.parent] * local_matrix(scene_.nodes[bone.node]) : worlds_[bone.node];
    }
    return worlds;
  }

  /// Makes the model look as it did when its bones have these `worlds`.
  void rebind(const Skeleton& skeleton, const std::vector<glm::mat4>& worlds) {
    Skin& skin = scene_.skins[skeleton.skin];
    if (const std::vector<glm::mat4> pose = joint_matrices(skin, worlds_); !pose.empty()) {
      for_each_skinned(scene_, skeleton, [&](Primitive& primitive) { primitive = skinned(primitive, pose); });
    }
    for (Index i = 0; i < worlds.size(); ++i) {
      const Skeleton::Bone& bone = skeleton.bones[i];
      skin.inverse_binds[bone.joint] = glm::inverse(worlds[i]);
      for (const Index child : bone.attached) {
        if (worlds[i] != worlds_[bone.node]) {
          scene_.nodes[child].transform = skin.inverse_binds[bone.joint] * worlds_[child];
        }
      }
    }
  }

  void note_moved_pivots(const Skeleton& skeleton, const std::vector<bool>& used,
                         const std::vector<glm::mat4>& worlds) {
    Box box;
    for (const glm::mat4& world : worlds) {
      box.add(world[3]);
    }
    const float negligible = glm::distance(box.min, box.max) / 1000;
    std::size_t count = 0;
    float farthest = 0;
    for (Index i = 0; i < worlds.size(); ++i) {
      const float distance = glm::distance(worlds[i][3], worlds_[skeleton.bones[i].node][3]);
      if (used[i] && distance > negligible) {
        ++count;
        farthest = std::max(farthest, distance);
      }
    }
    if (count > 0) {
      diagnostics_.note(
          Code::default_used,
          fmt::format("{} keeps its shape, but in the shared skeleton it has {} up to {:.2g} m from its own",
                      name_of(skeleton), counted(count, "bone"), farthest));
    }
  }

  /// Hands all that depends on `other` over to `first`.
  void absorb(const Skeleton& first, const Skeleton& other) {
    std::vector<std::uint16_t> new_joint(other.bones.size());
    for (Index i = 0; i < other.bones.size(); ++i) {
      const Skeleton::Bone& bone = other.bones[i];
      new_joint[bone.joint] = static_cast<std::uint16_t>(first.bones[i].joint);
      successors_[bone.node] = first.bones[i].node;
      kept_[bone.node] = false;
      for (const Index child : bone.attached) {
        scene_.nodes[child].parent = first.bones[i].node;
      }
    }
    for_each_skinned(scene_, other, [&](Primitive& primitive) {
      for_each_influence(primitive, [&](std::uint16_t& joint) { joint = new_joint[joint]; });
    });
    for (const Index node : other.skinned) {
      scene_.nodes[node].skin = first.skin;
    }
  }

  const std::string& name_of(const Skeleton& skeleton) const { return scene_.nodes[skeleton.top].name; }

  Scene& scene_;
  Diagnostics& diagnostics_;
  /// As they were before any change.
  std::vector<glm::mat4> worlds_;
  std::vector<std::vector<Index>> children_;
  std::vector<Index> tops_;
  /// The nodes that animations move, by their top node.
  std::map<Index, std::set<Index>> animated_;
  /// The node that takes the place of each.
  std::vector<Index> successors_;
  std::vector<bool> kept_;
};

}  // namespace

void join_skeletons(Scene& scene, Diagnostics& diagnostics) { SkeletonJoiner(scene, diagnostics).run(); }

}  // namespace ripkit
