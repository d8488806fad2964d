#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ripkit {

class Value;
using Array = std::vector<Value>;
/// Keeps the order in which keys were added.
using Object = std::vector<std::pair<std::string, Value>>;

/// JSON-shaped data: glTF extras, and what `dump` shows.
class Value {
 public:
  using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object>;

  Value() = default;
  Value(const Value& other);
  Value(Value&&) noexcept = default;
  Value& operator=(const Value& other) { return *this = Value(other); }
  Value& operator=(Value&&) noexcept = default;
  ~Value() = default;

  Value(bool flag) : data_(flag) {}
  template <std::integral Integer>
  Value(Integer number) : data_(static_cast<std::int64_t>(number)) {}
  /// Keeps the float's shortest decimal form, so that 0.1F shows as 0.1.
  Value(float number);
  Value(double number) : data_(number) {}
  Value(const char* text) : data_(std::string(text)) {}
  Value(std::string_view text) : data_(std::string(text)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(Array items) : data_(std::move(items)) {}
  Value(Object entries) : data_(std::move(entries)) {}

  /// A GLM vector becomes an array.
  template <typename Vector>
    requires requires { Vector::length(); }
  Value(const Vector& vector) : data_(Array{}) {
    for (int i = 0; i < Vector::length(); ++i) {
      std::get<Array>(data_).emplace_back(vector[i]);
    }
  }

  const Data& data() const { return data_; }

  template <typename T>
  const T* as() const {
    return std::get_if<T>(&data_);
  }

 private:
  Data data_;
};

template <typename Range>
Array array_of(const Range& items) {
  return Array(std::begin(items), std::end(items));
}

/// Invalid UTF-8 becomes U+FFFD, and a number that is not finite becomes null.
std::string to_json(const Value& value);

}  // namespace ripkit
