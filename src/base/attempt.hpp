#pragma once

#include <expected>
#include <type_traits>

#include "ripkit/diagnostics.hpp"

namespace ripkit {

/// What `work` gives, or the Error that it throws. For layouts that are tried in turn, where failure is ordinary.
template <typename Work>
std::expected<std::invoke_result_t<const Work&>, Error> attempt(const Work& work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<const Work&>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const Error& error) {
    return std::unexpected(error);
  }
}

}  // namespace ripkit
