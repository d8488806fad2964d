#include "base/attempt.hpp"

#include <fmt/core.h>

#include <system_error>

#include "base/damage.hpp"

namespace ripkit {

bool try_piece(std::string_view subject, Diagnostics& diagnostics, const std::function<void()>& work, Loss loss) {
  const std::expected<void, Error> outcome = attempt(work);
  if (!outcome) {
    diagnostics.add({loss.level, loss.code.value_or(outcome.error().code()),
                     fmt::format("{} is left out: {}", subject, with_cause(outcome.error())), std::string(subject)});
  }
  return outcome.has_value();
}

bool guarded(Diagnostics& diagnostics, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    diagnostics.error(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    diagnostics.error(Code::limit, "out of memory; fewer threads (-j) need less");
  } catch (const std::system_error& error) {
    diagnostics.error(Code::io, error.what());
  } catch (const std::exception& error) {
    diagnostics.error(Code::internal, fmt::format("a fault in ripkit, which is worth reporting: {}", error.what()));
  }
  return false;
}

}  // namespace ripkit
