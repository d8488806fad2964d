#pragma once

#include <map>

#include "zelda/files/actor_models.hpp"
#include "zelda/files/object.hpp"
#include "zelda/files/rom_tables.hpp"

namespace ripkit::zelda {

/// Where to look for objects by their number: in a ROM if there is one, and then for files with the game's names.
struct ObjectSupply {
  /// May be null.
  std::shared_ptr<const Rom> rom;
  const Companions* companions = nullptr;
  SearchPath folders;

  /// For a message.
  std::string places() const;
};

/// The game's name for an object, or one made of its number.
std::string object_label(Game game, unsigned id);
/// Nothing for most objects, whose own lists show it.
std::optional<unsigned> fixed_segment_of(unsigned object_id);

/// The objects that one build draws from. Each is looked for and read when it is first needed.
class ObjectShelf {
 public:
  /// Both must outlive it.
  ObjectShelf(const ObjectSupply& supply, Diagnostics& diagnostics) : supply_(supply), diagnostics_(diagnostics) {}

  /// For an object that is at hand already.
  void put(unsigned id, std::shared_ptr<const ObjectFile> object) { objects_[id] = std::move(object); }
  void forget(unsigned id) {
    objects_.erase(id);
    releases_.erase(id);
  }
  /// Null if it is missing or cannot be read.
  const ObjectFile* find(unsigned id);
  /// The one for the release that its object is from.
  Address resolve(const ObjectAddress& address);

  /// What fills a segment that no code binds: a file named after the segment, or gameplay_keep. Empty if none does.
  n64::Location segment(unsigned number);
  /// Why segment() has nothing, for a message.
  std::string explain_empty(unsigned number) const;

 private:
  std::optional<Source> find_source(unsigned id) const;
  std::size_t release_of(unsigned id);

  const ObjectSupply& supply_;
  Diagnostics& diagnostics_;
  std::map<unsigned, std::shared_ptr<const ObjectFile>> objects_;
  std::map<unsigned, std::size_t> releases_;
  std::map<unsigned, File> stand_ins_;
};

}  // namespace ripkit::zelda
