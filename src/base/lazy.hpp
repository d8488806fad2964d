#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace ripkit {

/// A value that is made when it is first needed, once, on whichever thread asks. Copies share it.
/// If making it throws, the next caller tries again.
template <typename T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> make) : state_(std::make_shared<State>(std::move(make))) {}

  const T& operator*() const {
    if (!state_->made) {
      const std::scoped_lock lock(state_->mutex);
      if (!state_->value) {
        state_->value.emplace(state_->make());
        state_->made = true;
      }
    }
    return *state_->value;
  }

  const T* operator->() const { return &**this; }

 private:
  struct State {
    explicit State(std::function<T()> maker) : make(std::move(maker)) {}

    std::function<T()> make;
    std::atomic<bool> made = false;
    std::mutex mutex;
    std::optional<T> value;
  };

  std::shared_ptr<State> state_;
};

}  // namespace ripkit
