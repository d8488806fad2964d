#pragma once

#include <list>

#include "ripkit/value.hpp"

namespace ripkit {

/// One level of what `dump` shows.
struct Section {
  struct Field {
    std::uint64_t offset;
    std::string name;
    Value value;
  };

  std::string name;
  Object values;
  std::vector<Field> fields;
  std::list<Section> children;
};

/// Where a parser describes what it finds, as it goes, so that a damaged file still shows its start.
/// A cheap handle, which discards everything unless the parse is for `dump`.
class Outline {
 public:
  Outline() = default;
  Outline(Section& section, bool verbose) : section_(&section), verbose_(verbose) {}

  /// False when nobody listens: skip work that only serves the description.
  explicit operator bool() const { return section_ != nullptr; }
  bool verbose() const { return verbose_; }

  Outline child(std::string_view name) const;
  /// A second value for one key takes the place of the first.
  void set(std::string_view key, Value value) const;
  /// Kept only for `--verbose`.
  void field(std::uint64_t offset, std::string_view name, Value value) const;

 private:
  Section* section_ = nullptr;
  bool verbose_ = false;
};

}  // namespace ripkit
