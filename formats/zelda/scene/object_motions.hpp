#pragma once

#include "zelda/files/object.hpp"
#include "zelda/files/rom_tables.hpp"

namespace ripkit::zelda {

struct NamedMotion {
  std::string name;
  Motion motion;
  /// Link's animations are made for the adult.
  bool at_adult_height = false;
};

/// Gathers the animations that fit one skeleton.
class MotionCollector {
 public:
  MotionCollector(const Skeleton& skeleton, std::uint64_t key_limit) : skeleton_(skeleton), key_limit_(key_limit) {}

  /// Their names are `prefix` and their offset.
  void add_object(const ObjectFile& object, std::string_view prefix);
  /// One that `--animation` names.
  void add_file(const Source& file, Diagnostics& diagnostics);
  /// All of Link's.
  void add_link(const Rom& rom, const ObjectFile& gameplay_keep);

  const std::vector<NamedMotion>& motions() const { return motions_; }

 private:
  /// Counts an animation against the limit before it is read, as if every limb moved.
  void charge(std::size_t frames);
  void add_raw(std::string name, Bytes frames);

  const Skeleton& skeleton_;
  std::uint64_t key_limit_;
  std::uint64_t keys_ = 0;
  std::vector<NamedMotion> motions_;
};

}  // namespace ripkit::zelda
