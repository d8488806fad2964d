#include "io/folders.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

Listing read_listing(const std::string& folder) {
  Listing listing;
  for (fs::directory_iterator item(native(folder), listing.fault); !listing.fault && item != fs::directory_iterator();
       item.increment(listing.fault)) {
    std::error_code broken_link;
    const Listing::Kind kind = item->is_regular_file(broken_link) ? Listing::Kind::file
                               : item->is_directory(broken_link)  ? Listing::Kind::folder
                                                                  : Listing::Kind::other;
    const std::string name = text_of(item->path().filename());
    listing.entries.push_back({name, lower_case(name), kind, item->is_symlink(broken_link)});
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

const Listing& FolderCache::list(const std::string& folder) {
  std::unique_lock lock(mutex_);
  Slot& slot = slots_[folder];
  lock.unlock();
  std::call_once(slot.listed, [&] { slot.listing = read_listing(folder); });
  return slot.listing;
}

}  // namespace ripkit
