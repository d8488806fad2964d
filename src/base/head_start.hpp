#pragma once

#include <thread>

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#endif

namespace ripkit {

/// Linux may queue a new thread behind its maker for milliseconds, which is all that a small job takes.
/// So the thread is kept off its maker's core until it runs. Only speed depends on it, and failures are ignored.
class HeadStart {
 public:
#ifdef __linux__
  HeadStart() { sched_getaffinity(0, sizeof allowed_, &allowed_); }

  void give_to(std::jthread& thread) const {
    cpu_set_t others = allowed_;
    CPU_CLR(sched_getcpu(), &others);
    pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  }

  /// For the new thread to call, after give_to.
  void end() const { sched_setaffinity(0, sizeof allowed_, &allowed_); }

 private:
  cpu_set_t allowed_{};
#else
  void give_to(std::jthread& /*thread*/) const {}
  void end() const {}
#endif
};

}  // namespace ripkit
