#include <cstddef>
#include <ranges>

#include "export/gltf_parts.hpp"

namespace ripkit {
namespace {

static_assert(offsetof(glm::quat, x) == 0 && offsetof(glm::quat, w) == 12, "keys are written straight from memory");

/// The accessors of one property of one node.
struct Track {
  Index node;
  const char* path;
  Index times;
  Index keys;
};

/// Gives keys their accessors. Arrays that are equal share one, as most times and many constant keys are.
class KeyArrays {
 public:
  KeyArrays(std::shared_ptr<const Scene> scene, Accessors& accessors, GltfBuffer& buffer)
      : scene_(std::move(scene)), accessors_(accessors), buffer_(buffer) {}

  std::vector<Track> tracks_of(const Animation& animation) {
    std::vector<Track> tracks;
    const auto add = [&]<typename Key>(Index node, const char* path, const std::vector<Key>& keys) {
      if (!keys.empty()) {
        const Index times = times_for(keys.size(), animation.frames_per_second);
        tracks.push_back({node, path, times, place(Blob(scene_, bytes_of(keys)), keys.size(), Key::length())});
      }
    };
    for (const Channel& channel : animation.channels) {
      add(channel.node, "translation", channel.translations);
      add(channel.node, "rotation", channel.rotations);
    }
    return tracks;
  }

 private:
  Index times_for(std::size_t count, float frames_per_second) {
    const auto [known, is_new] = times_.try_emplace({count, frames_per_second}, accessors_.size());
    if (is_new) {
      std::vector<float> times;
      for (std::size_t frame = 0; frame < count; ++frame) {
        times.push_back(static_cast<float>(frame) / frames_per_second);
      }
      const double last = times.back();
      const GltfBuffer::Place at = buffer_.add_shared(Blob::own(std::move(times)), 0, sizeof(float));
      accessors_.push_back({.place = at, .count = count, .type = TINYGLTF_TYPE_SCALAR, .min = {0}, .max = {last}});
    }
    return known->second;
  }

  Index place(const Blob& keys, std::size_t count, int type) {
    const auto [known, is_new] = keys_.try_emplace({type, chars_of(keys.bytes())}, accessors_.size());
    if (is_new) {
      accessors_.push_back({buffer_.add_shared(keys, 0, sizeof(float)), count, type});
    }
    return known->second;
  }

  std::shared_ptr<const Scene> scene_;
  Accessors& accessors_;
  GltfBuffer& buffer_;
  std::map<std::pair<std::size_t, float>, Index> times_;
  std::map<std::pair<int, std::string_view>, Index> keys_;
};

void describe_animation(const Animation& animation, const std::vector<Track>& tracks, tinygltf::Animation& out) {
  out.name = animation.name;
  for (const Track& track : tracks) {
    tinygltf::AnimationChannel& channel = out.channels.emplace_back();
    channel.sampler = id_of(out.samplers.size());
    channel.target_node = id_of(track.node);
    channel.target_path = track.path;
    tinygltf::AnimationSampler& sampler = out.samplers.emplace_back();
    sampler.input = id_of(track.times);
    sampler.output = id_of(track.keys);
  }
}

}  // namespace

void add_animations(const std::shared_ptr<const Scene>& scene, Accessors& accessors, GltfJson& json,
                    GltfBuffer& buffer) {
  KeyArrays arrays(scene, accessors, buffer);
  std::vector<std::vector<Track>> tracks;
  for (const Animation& animation : scene->animations) {
    tracks.push_back(arrays.tracks_of(animation));
  }
  json.add_list("animations", &tinygltf::Model::animations, scene->animations.size(),
                [scene, tracks = std::move(tracks)](Index i, auto& out) {
                  describe_animation(scene->animations[i], tracks[i], out);
                });
}

}  // namespace ripkit
