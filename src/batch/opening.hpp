#pragma once

#include <atomic>

#include "base/parallel.hpp"
#include "ripkit/format.hpp"

// The first steps with any input, whatever is then done with it.
namespace ripkit {

/// For the files and members that are in memory at one time.
MemoryBudget& input_budget();

/// The size of `source`, or of what it unpacks to if `format` is a compression.
std::uint64_t size_in_memory(const Source& source, const Format* format);

/// Runs `work`, and turns whatever it throws into an error in `diagnostics`. False if it threw.
bool guarded(Diagnostics& diagnostics, const std::function<void()>& work);

/// What `options.format` names, or null if it is empty. Throws if there is no such format.
const Format* forced_format(const Options& options);
/// Like detect(), but heeds `options.format`.
const Format* identify_input(const Source& source, const Options& options);

/// Replaces the context's source by what it unpacks to, for as long as `format` is a compression.
/// Gives the format of what is left: null if it is foreign, and `forced` if that is given.
const Format* unwrap(Context& context, const Format* format, const Format* forced = nullptr);

/// What the inputs of a run have in common.
struct Shared {
  const Options& options;
  const std::atomic<bool>* stop = nullptr;
  // Whether any input had what the options ask for.
  std::atomic<bool> variant_found = false;
  std::atomic<bool> selection_found = false;

  void throw_if_stopped() const;
  /// Whether `--select` takes the member at `path`.
  bool selects(std::string_view path);
};

}  // namespace ripkit
