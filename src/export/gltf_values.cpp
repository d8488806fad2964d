#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "export/gltf_parts.hpp"

namespace ripkit {
namespace {

/// tinygltf ends a string at a NUL.
std::string json_text(std::string_view text) {
  std::string valid = valid_utf8(text);
  std::erase(valid, '\0');
  return valid;
}

struct ToGltf {
  using Out = tinygltf::Value;

  Out operator()(std::monostate /*null*/) const { return {}; }
  Out operator()(bool flag) const { return Out(flag); }
  Out operator()(const std::string& text) const { return Out(json_text(text)); }
  /// JSON has no such numbers, and leaving one out would shift the rest of its array.
  Out operator()(double number) const { return std::isfinite(number) ? Out(number) : Out(std::to_string(number)); }

  Out operator()(std::int64_t number) const {
    return std::in_range<int>(number) ? Out(static_cast<int>(number)) : Out(static_cast<double>(number));
  }

  Out operator()(const Array& items) const {
    Out::Array converted;
    converted.reserve(items.size());
    for (const Value& item : items) {
      converted.push_back(std::visit(*this, item.data()));
    }
    return Out(std::move(converted));
  }

  Out operator()(const Object& entries) const {
    Out::Object converted;
    for (const auto& [key, item] : entries) {
      converted[json_text(key)] = std::visit(*this, item.data());
    }
    return Out(std::move(converted));
  }
};

void flatten(const Object& entries, const std::string& prefix, Object& flat) {
  for (const auto& [key, item] : entries) {
    if (const auto* inner = item.as<Object>()) {
      flatten(*inner, prefix + key + ".", flat);
    } else {
      flat.emplace_back(prefix + key, item.as<Array>() != nullptr ? Value(to_json(item)) : item);
    }
  }
}

}  // namespace

tinygltf::Value gltf_value(const Object& entries) { return ToGltf{}(entries); }

tinygltf::Value flat_extras_of(const Object& extras) {
  Object flat;
  flatten(extras, "", flat);
  return extras_of(flat);
}

tinygltf::Value extras_of(const Object& extras) { return extras.empty() ? tinygltf::Value() : gltf_value(extras); }

void extend(tinygltf::Model& gltf, tinygltf::ExtensionMap& extensions, const std::string& name, const Object& content) {
  extensions[name] = gltf_value(content);
  if (!std::ranges::contains(gltf.extensionsUsed, name)) {
    gltf.extensionsUsed.push_back(name);
  }
}

}  // namespace ripkit
