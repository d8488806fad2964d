#include "ripkit/outline.hpp"

#include <algorithm>

namespace ripkit {

Outline Outline::child(std::string_view name) const {
  if (section_ == nullptr) {
    return {};
  }
  Section& child = section_->children.emplace_back();
  child.name = name;
  return {child, verbose_};
}

void Outline::set(std::string_view key, Value value) const {
  if (section_ == nullptr) {
    return;
  }
  Object& values = section_->values;
  const auto known = std::ranges::find(values, key, &Object::value_type::first);
  if (known == values.end()) {
    values.emplace_back(key, std::move(value));
  } else {
    known->second = std::move(value);
  }
}

void Outline::field(std::uint64_t offset, std::string_view name, Value value) const {
  if (verbose_) {
    section_->fields.push_back({offset, std::string(name), std::move(value)});
  }
}

}  // namespace ripkit
