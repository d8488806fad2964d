#pragma once

#include <expected>
#include <functional>
#include <optional>
#include <ranges>
#include <type_traits>

#include "ripkit/diagnostics.hpp"

// The ways to go on after an Error.
namespace ripkit {

/// What `work` gives, or the Error that it throws. For where failure is ordinary.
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

/// What `read` gives for the first of `layouts` on which it does not throw. If there is none, the error of each.
template <std::ranges::input_range Layouts, typename Read>
auto first_fit(Layouts&& layouts, const Read& read)
    -> std::expected<std::invoke_result_t<const Read&, std::ranges::range_reference_t<Layouts>>, std::vector<Error>> {
  std::vector<Error> errors;
  for (auto&& layout : layouts) {
    auto outcome = attempt([&] { return read(layout); });
    if (outcome) {
      return std::move(outcome).transform_error([](const Error&) { return std::vector<Error>(); });
    }
    errors.push_back(outcome.error());
  }
  return std::unexpected(std::move(errors));
}

/// How the loss of a piece is reported. Without a code, that of the Error is used.
struct Loss {
  Level level = Level::warning;
  std::optional<Code> code;
};

/// Runs the `work` for a piece that the rest can do without. If it throws Error, a message says that `subject` is left
/// out, and why, and the answer is false.
bool try_piece(std::string_view subject, Diagnostics& diagnostics, const std::function<void()>& work, Loss loss = {});

/// Runs `work`, and turns whatever it throws into an error, running out of memory included. False if it threw.
/// For the core: a parser must let std::bad_alloc pass.
bool guarded(Diagnostics& diagnostics, const std::function<void()>& work);

}  // namespace ripkit
