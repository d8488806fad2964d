#include "export/gltf_json.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"

namespace ripkit {
namespace {

/// Few enough to stay in a core's cache.
constexpr std::size_t slice_items = 256;

/// What lies between the outermost pair of `open` and `close`.
std::string_view inside(std::string_view json, char open, char close) {
  const std::size_t begin = json.find(open);
  const std::size_t end = json.rfind(close);
  if (end == std::string_view::npos || begin > end) {
    fail(Code::internal, "the glTF JSON could not be written");
  }
  return json.substr(begin + 1, end - begin - 1);
}

}  // namespace

void GltfJson::add_slices(std::string_view key, std::size_t count, Fill fill) {
  if (count <= slice_items) {
    fill(model_, 0, count);
  } else {
    long_lists_.push_back({key, count, std::move(fill)});
  }
}

std::string GltfJson::List::print_slice(Index begin) const {
  const Index end = std::min(begin + slice_items, count);
  tinygltf::Model slice;
  fill(slice, begin, end);
  return fmt::format(",{}{}{}", begin == 0 ? fmt::format(R"("{}":[)", key) : "", inside(json_of(slice), '[', ']'),
                     end == count ? "]" : "");
}

std::vector<Blob> GltfJson::print(std::size_t buffer_size, std::string_view uri) const {
  std::vector<std::function<std::string()>> texts;
  texts.emplace_back([&] { return fmt::format("{{{}", inside(json_of(model_), '{', '}')); });
  for (const List& list : long_lists_) {
    for (Index begin = 0; begin < list.count; begin += slice_items) {
      texts.emplace_back([&list, begin] { return list.print_slice(begin); });
    }
  }
  std::vector<Blob> pieces(texts.size());
  parallel_for(texts.size(), [&](Index i) { pieces[i] = Blob::own(texts[i]()); });
  // tinygltf can only declare a buffer that it holds a copy of.
  if (buffer_size > 0) {
    pieces.push_back(Blob::own(fmt::format(R"(,"buffers":[{{{}"byteLength":{}}}])",
                                           uri.empty() ? "" : fmt::format(R"("uri":"{}",)", uri), buffer_size)));
  }
  pieces.push_back(Blob::own(std::string("}\n")));
  return pieces;
}

}  // namespace ripkit
