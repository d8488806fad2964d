#include "ripkit/value.hpp"

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

namespace ripkit {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
  Json operator()(std::monostate /*null*/) const { return nullptr; }
  Json operator()(const auto& scalar) const { return scalar; }

  Json operator()(const Array& items) const {
    Json json = Json::array();
    for (const Value& item : items) {
      json.push_back(std::visit(*this, item.data()));
    }
    return json;
  }

  Json operator()(const Object& entries) const {
    Json json = Json::object();
    for (const auto& [key, item] : entries) {
      json[key] = std::visit(*this, item.data());
    }
    return json;
  }
};

double shortest_double(float number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  double widened = 0;
  std::from_chars(digits.data(), end, widened);
  return widened;
}

}  // namespace

// The variant's own copy constructor destroys garbage if memory runs out, in libstdc++ 16 as tests/memory shows.
Value::Value(const Value& other) : data_(std::visit([](const auto& content) { return Data(content); }, other.data_)) {}

Value::Value(float number) : data_(shortest_double(number)) {}

std::string to_json(const Value& value) {
  // ASCII only, so that no control character from a file reaches a terminal.
  return std::visit(ToJson{}, value.data()).dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace ripkit
