#pragma once

#include <fmt/core.h>

#include <cstdint>

#include "ripkit/diagnostics.hpp"

namespace ripkit {

template <typename... Args>
[[noreturn]] void fail(Code code, fmt::format_string<Args...> text, Args&&... args) {
  throw Error(code, fmt::format(text, std::forward<Args>(args)...));
}

/// `what` is a plural or a unit: "nodes", "bytes unpacked".
inline void check_limit(std::uint64_t amount, std::uint64_t limit, std::string_view what) {
  if (amount > limit) {
    fail(Code::limit, "{} {} is past the limit of {}", amount, what, limit);
  }
}

/// Runs `work`, putting `place` in front of any error that it throws.
template <typename Work>
auto within(std::string_view place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", place, error.what());
  }
}

}  // namespace ripkit
