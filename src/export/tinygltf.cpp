// Compiled from its header: RapidJSON serialises several times as fast as the packaged library's JSON does.
#include <rapidjson/allocators.h>

#include <algorithm>
#include <memory_resource>

namespace rapidjson {

/// Takes from the arena of the document that this thread is printing, and throws when memory runs out.
/// RapidJSON's own allocators give a null pointer then, and it writes through that.
struct ArenaAllocator {
  static inline thread_local std::pmr::memory_resource* arena = nullptr;

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names
  static constexpr bool kNeedFree = false;

  static void* Malloc(std::size_t size) { return arena->allocate(size); }
  static void* Realloc(void* old, std::size_t old_size, std::size_t size) {
    void* const fresh = Malloc(size);
    std::copy_n(static_cast<char*>(old), std::min(old_size, size), static_cast<char*>(fresh));
    return fresh;
  }
  static void Free(void* /*memory*/) {}
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace rapidjson

// tinygltf has no other way to choose one.
#define CrtAllocator ArenaAllocator  // NOLINT(readability-identifier-naming)

#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <fstream>
#include <sstream>

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_USE_RAPIDJSON
#define TINYGLTF_USE_RAPIDJSON_CRTALLOCATOR
#define TINYGLTF_NO_INCLUDE_RAPIDJSON
#include "export/gltf_json.hpp"

std::string ripkit::json_of(const tinygltf::Model& model) {
  std::pmr::monotonic_buffer_resource arena;
  rapidjson::ArenaAllocator::arena = &arena;
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  std::ostringstream stream;
  stream.exceptions(std::ios::badbit);  // or it would swallow std::bad_alloc
  writer.WriteGltfSceneToStream(&model, stream, false, false);
  rapidjson::ArenaAllocator::arena = nullptr;
  return std::move(stream).str();
}
