#include "cli/formats_table.hpp"

#include <fmt/format.h>

#include "ripkit/format.hpp"

namespace ripkit::cli {
namespace {

std::vector<std::string_view> names_of(const Format& format) {
  std::vector<std::string_view> names = format.own_names;
  names.append_range(format.shared_names);
  return names;
}

}  // namespace

std::string formats_as_text() {
  std::string text;
  for (const Format* format : formats()) {
    const std::vector<std::string_view> names = names_of(*format);
    text += fmt::format("{:<16} {}{}\n", format->name, format->description,
                        names.empty() ? "" : fmt::format(" ({})", fmt::join(names, " ")));
    for (const Version& version : format->versions) {
      text += fmt::format("  {:<14} {}{}{}\n", version.confirmed ? "confirmed" : "UNCONFIRMED", version.name,
                          version.remark.empty() ? "" : ": ", version.remark);
    }
  }
  return text +
         "\nconfirmed: checked on real files. UNCONFIRMED: built from a description; no real file has been tried.\n"
         "`ripkit pack` writes only confirmed layouts, but no packed file has been tried in a game.\n";
}

std::string formats_as_json() {
  Array list;
  for (const Format* format : formats()) {
    const ArchiveReader* archive = reader_as<ArchiveReader>(format);
    Array versions;
    for (const Version& version : format->versions) {
      versions.emplace_back(
          Object{{"name", version.name}, {"confirmed", version.confirmed}, {"remark", version.remark}});
    }
    list.emplace_back(Object{{"name", format->name},
                             {"description", format->description},
                             {"patterns", array_of(names_of(*format))},
                             {"archive", archive != nullptr && archive->holds_files},
                             {"versions", versions}});
  }
  return to_json(Object{{"schema", 1}, {"formats", list}}) + "\n";
}

}  // namespace ripkit::cli
