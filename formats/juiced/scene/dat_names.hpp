// Recovering the names of an archive's entries from the names that its files mention.
#pragma once

#include <set>

#include "juiced/files/dat.hpp"

namespace ripkit::juiced {

struct NamedEntry {
  const Dat::Entry* entry;
  /// If the name is not known: its hash, with the folder and extension that its content suggests.
  std::string path;
  bool known = false;
};

/// What a look into every entry of an archive shows.
struct EntrySurvey {
  /// For each entry, the extension that its content suggests, if any.
  std::vector<std::string_view> extensions;
  /// The file names that the entries mention, in lower case and without folders.
  std::set<std::string> names;
};

EntrySurvey survey_entries(const Dat& archive);

/// The car that an archive is named after, in lower case.
std::string car_of_archive(const Dat& archive);

/// Sorted by path, and without the entries that stand for folders. `companions` are those of the archive.
std::vector<NamedEntry> name_entries(const Dat& archive, const EntrySurvey& survey, const Companions& companions);

}  // namespace ripkit::juiced
