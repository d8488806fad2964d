// PMD: a material, as lines of `key = value`.
#pragma once

#include "ripkit/bytes.hpp"
#include "ripkit/options.hpp"

namespace ripkit::juiced {

class Pmd {
 public:
  explicit Pmd(Bytes bytes);

  /// Empty if there is none.
  std::string_view class_name() const { return find("Material Program").value_or(""); }
  bool flag(std::string_view key) const;
  std::optional<float> number(std::string_view key) const;
  std::optional<Rgb> color(std::string_view key) const;

  // The names of DDT files.

  std::optional<std::string> base_texture() const;
  std::vector<std::string> textures() const;

 private:
  struct Line {
    std::string key;
    std::string value;
  };

  std::optional<std::string_view> find(std::string_view key) const;

  std::vector<Line> lines_;
};

}  // namespace ripkit::juiced
