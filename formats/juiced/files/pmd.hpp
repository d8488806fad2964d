// PMD: a material, as lines of `key = value`.
#pragma once

#include "ripkit/bytes.hpp"
#include "ripkit/options.hpp"

namespace ripkit::juiced {

class Pmd {
 public:
  explicit Pmd(Bytes bytes);

  /// Empty if there is none.
  std::string_view class_name() const { return value("Material Program", ""); }
  bool flag(std::string_view key) const;

  // These throw, naming the line, unless the whole value is numbers, so ask only for the values that are used.

  std::optional<float> number(std::string_view key) const;
  std::optional<Rgb> color(std::string_view key) const;

  // The names of DDT files.

  std::optional<std::string> base_texture() const;
  std::vector<std::string> textures() const;

 private:
  struct Line {
    std::string key;
    std::string value;
    std::size_t number;
  };

  /// Null if there is none.
  const Line* line_of(std::string_view key) const;
  std::string_view value(std::string_view key, std::string_view otherwise) const;
  std::vector<float> numbers(std::string_view key, std::size_t most, std::string_view expected) const;

  std::vector<Line> lines_;
};

}  // namespace ripkit::juiced
