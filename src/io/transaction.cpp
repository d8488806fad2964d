#include "io/transaction.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "io/system.hpp"

namespace ripkit {

Temporary& Temporary::operator=(Temporary&& other) noexcept {
  std::swap(path_, other.path_);
  return *this;
}

Temporary::~Temporary() {
  if (*this) {
    discard(path_);
  }
}

Transaction::~Transaction() {
  try {
    for (const auto& [from, to] : std::views::reverse(done_)) {
      rename_if_free(to, from);
    }
  } catch (const std::exception&) {
    return;  // The main file, which would come back last, stays away from side files that are not its own.
  }
}

bool Transaction::rename(const std::string& from, const std::string& to) {
  std::pair step(from, to);
  done_.reserve(std::bit_ceil(done_.size() + 1));
  if (!rename_if_free(from, to)) {
    return false;
  }
  done_.push_back(std::move(step));
  return true;
}

void Transaction::commit() {
  done_.clear();
  std::ranges::for_each(doomed_, discard);
}

}  // namespace ripkit
