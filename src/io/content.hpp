#pragma once

#include <generator>
#include <variant>

#include "base/deferred_pieces.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// What goes into a file: pieces in memory, or pieces or a Source of any size that come a chunk at a time.
class Content {
 public:
  Content(std::vector<Blob> pieces) : data_(std::move(pieces)) {}
  Content(const Blob& bytes) : data_(std::vector{bytes}) {}
  Content(Source source) : data_(std::move(source)) {}
  Content(DeferredPieces pieces) : data_(std::move(pieces)) {}

  /// Nothing for deferred pieces.
  std::optional<std::uint64_t> size() const;
  /// In order. Each chunk is valid until the next is asked for.
  std::generator<std::span<const Blob>> chunks() const;
  /// Whether the regular file at `path` has exactly these bytes. False if it cannot be read.
  bool equals_file(const std::string& path) const;

 private:
  std::variant<std::vector<Blob>, Source, DeferredPieces> data_;
};

struct Output {
  /// Relative to the output folder, and legal.
  std::string name;
  Content content;
};

}  // namespace ripkit
