#include "io/folders.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

Listing read_listing(const std::string& folder) {
  Listing listing = list_folder(folder);
  for (Listing::Entry& entry : listing.entries) {
    entry.lower_name = lower_case(entry.name);
  }
  std::ranges::sort(listing.entries, {},
                    [](const Listing::Entry& entry) { return std::tie(entry.lower_name, entry.name); });
  return listing;
}

}  // namespace

const Listing::Entry* Listing::find(std::string_view name, Kind kind) const {
  const std::string lower_name = lower_case(name);
  const Entry* best = nullptr;
  for (auto entry = std::ranges::lower_bound(entries, lower_name, {}, &Entry::lower_name);
       entry != entries.end() && entry->lower_name == lower_name; ++entry) {
    if (entry->kind == kind && (best == nullptr || entry->name == name)) {
      best = &*entry;
    }
  }
  return best;
}

std::span<const Listing::Entry> Listing::starting_with(std::string_view prefix) const {
  const std::string lower = lower_case(prefix);
  const auto start_of = [&](const Entry& entry) { return std::string_view(entry.lower_name).substr(0, lower.size()); };
  return std::ranges::equal_range(entries, std::string_view(lower), {}, start_of);
}

const Listing& FolderCache::list(const std::string& folder) {
  std::unique_lock lock(mutex_);
  Slot& slot = slots_[folder];
  lock.unlock();
  std::call_once(slot.listed, [&] { slot.listing = read_listing(folder); });
  return slot.listing;
}

}  // namespace ripkit
