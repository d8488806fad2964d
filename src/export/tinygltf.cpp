// Compiled from its header: RapidJSON serialises several times as fast as the packaged library's JSON does.
#include <rapidjson/allocators.h>

#include <new>

namespace rapidjson {

/// RapidJSON writes through the null pointer that its own allocator gives when memory runs out.
class ThrowingAllocator : public CrtAllocator {
 public:
  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names
  void* Malloc(std::size_t size) { return checked(CrtAllocator::Malloc(size), size); }
  void* Realloc(void* old, std::size_t old_size, std::size_t size) {
    return checked(CrtAllocator::Realloc(old, old_size, size), size);
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  static void* checked(void* memory, std::size_t size) {
    return memory != nullptr || size == 0 ? memory : throw std::bad_alloc();
  }
};

}  // namespace rapidjson

// tinygltf has no other way to choose one.
#define CrtAllocator ThrowingAllocator  // NOLINT(readability-identifier-naming)

#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_USE_RAPIDJSON
#define TINYGLTF_USE_RAPIDJSON_CRTALLOCATOR
#define TINYGLTF_NO_INCLUDE_RAPIDJSON
#include <tiny_gltf.h>
