#pragma once

#include "ripkit/document.hpp"

namespace ripkit::ea {

/// Every combination of a car's body styles, colours and damage. Each is named by what sets it apart from the default,
/// as in "Cabrio", "color2" or "Cabrio+color2+damaged".
class CarVariants {
 public:
  struct Choice {
    std::size_t style = 0;
    std::size_t color = 0;
    bool damaged = false;
  };

  CarVariants() = default;
  /// The first style and the first colour are the defaults. Either list may be empty.
  CarVariants(std::vector<std::string> styles, std::vector<std::string> colors, bool has_damage);

  /// Empty if there is nothing to choose.
  std::vector<std::string> names() const;
  const std::vector<std::string>& colors() const { return colors_; }
  /// What `context` selects. If that is the default, a note says what else there is.
  Choice choose(const BuildContext& context) const;

 private:
  std::string name_of(const Choice& choice) const;

  std::vector<std::string> styles_;
  std::vector<std::string> colors_;
  bool has_damage_ = false;
  std::vector<Choice> choices_;
};

}  // namespace ripkit::ea
