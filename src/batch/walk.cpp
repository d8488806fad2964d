#include "batch/walk.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/names.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/idle_options.hpp"
#include "batch/naming.hpp"
#include "io/paths.hpp"
#include "model/finish.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// Roughly what a parsed file and its outputs take, for each byte of the file.
constexpr std::uint64_t working_bytes_per_byte = 8;
/// Less, because most companions are pictures, which are passed through or counted on their own.
constexpr std::uint64_t working_bytes_per_companion_byte = 3;

/// Differs for each variant, also once letter case is ignored and a level of detail is added.
std::string word_for_variant(const Choices& choices) {
  UniqueNames unique;
  std::string word;
  for (const std::string& name : choices.variants_offered) {
    word = plain_word(name);
    if (matches_wildcard(".lod?*", file_extension(word))) {
      word[word.rfind('.')] = '_';
    }
    word = unique.claim(word);
    if (name == choices.variant) {
      break;
    }
  }
  return word;
}

std::string suffix_for(const Choices& choices) {
  return (choices.variant_taken ? "." + word_for_variant(choices) : "") +
         (choices.lod_taken ? fmt::format(".lod{}", *choices.lod) : "");
}

std::string with_suffix(const std::string& path, const std::string& suffix) {
  return join_path(parent_of(path), fitted_stem(std::string(last_part_of(path)) + suffix));
}

/// Turns the warnings of a model that has lost all its geometry into one error. False if it is to be written.
bool fail_if_gutted(const Scene& scene, Diagnostics& diagnostics) {
  if (!scene.meshes.empty()) {
    return false;
  }
  Diagnostics errors;
  std::vector<Message> losses;
  for (const Message& message : diagnostics.messages()) {
    if (message.level == Level::error) {
      errors.add(message);
    } else if (message.level == Level::warning &&
               (message.code == Code::missing_companion || message.code == Code::bad_companion)) {
      losses.push_back(message);
    }
  }
  if (errors.messages().empty() && !losses.empty()) {
    errors.error(losses.front().code,
                 fmt::format("has no geometry left: {}{}", losses.front().text,
                             losses.size() > 1 ? "; and " + counted(losses.size() - 1, "more file") : ""));
  }
  if (errors.messages().empty()) {
    return false;
  }
  diagnostics = std::move(errors);
  return true;
}

void note_defaults(const Options& options, const Choices& choices, Diagnostics& diagnostics) {
  if (!options.variant.empty() && options.variant != "all" && !choices.variant_taken) {
    diagnostics.note(Code::default_used,
                     fmt::format("has no variant '{}', so its default is used{}", options.variant,
                                 choices.variants_offered.empty() ? "" : "; it has " + join(choices.variants_offered)));
  }
  if (options.lod.value_or(0) > 0 && !choices.lod_taken) {
    diagnostics.note(Code::default_used, fmt::format("has no LOD {}, so its best is used", *options.lod));
  }
}

bool has_message(const Diagnostics& diagnostics, auto is_wanted) {
  return std::ranges::any_of(diagnostics.messages(), is_wanted);
}

}  // namespace

struct Walker::Place {
  Source source;
  std::string stem;
  std::string member;
  Diagnostics& diagnostics;
  /// Null unless the walk is for `dump`.
  DumpEntry* entry = nullptr;
  std::size_t depth = 0;
  /// If not, only what `--select` names further down is taken.
  bool selected = true;
  bool holds_lease = false;
  /// Set once something here or further down is selected.
  std::atomic<bool>& wanted;
  /// The container's, for a member that it parses itself.
  std::string_view format;
  std::set<Code> outer_warnings;

  Outline outline() const { return entry != nullptr ? entry->outline() : Outline(); }
};

const Format* Walker::walk(const Source& source, const Format& format, const std::string& stem,
                           Diagnostics& diagnostics, DumpEntry* entry) {
  const Format* inner = &format;
  std::atomic<bool> wanted = false;
  guarded(diagnostics, [&] {
    inner = enter({.source = source,
                   .stem = stem,
                   .diagnostics = diagnostics,
                   .entry = entry,
                   .selected = shared_.options.select.empty(),
                   .wanted = wanted},
                  &format, nullptr);
  });
  if (inner != nullptr) {
    sum_up(diagnostics);
  }
  return inner;
}

const Format* Walker::enter(Place place, const Format* format, const Parse& known_parse) {
  std::optional<MemoryBudget::Lease> lease;
  // A container that is only listed stays on disk, and its members ask for themselves.
  if (!place.holds_lease && (format == nullptr || format->list == nullptr || format->parse != nullptr)) {
    lease.emplace(input_budget(), size_in_memory(place.source, format) * working_bytes_per_byte +
                                      (place.depth == 0 ? companion_bytes_ * working_bytes_per_companion_byte : 0));
    place.holds_lease = true;
  }
  place.outline().set("size", place.source.size());
  if (known_parse) {
    parse_each_choice(place, known_parse);
    return nullptr;
  }
  Context context{place.source, shared_.options, companions_, place.diagnostics, place.outline()};
  format = unwrap(context, format, place.depth == 0 ? forced_format(shared_.options) : nullptr);
  if (format == nullptr) {
    return nullptr;
  }
  place.source = context.source;
  place.format = format->name;
  place.outline().set("format", format->name);
  parse_each_choice(place, [format](Context& own) {
    return format->parse != nullptr ? format->parse(own) : Asset{.members = format->list(own)};
  });
  return format;
}

void Walker::parse_each_choice(const Place& place, const Parse& parse) {
  const Options& options = shared_.options;
  const bool all_variants = options.variant == "all";
  const Choices first =
      parse_choice(place, parse, {all_variants ? "" : options.variant, options.all_lods ? 0 : options.lod});

  Place again = place;
  again.entry = nullptr;
  const std::size_t variants = all_variants ? std::max<std::size_t>(first.variants_offered.size(), 1) : 1;
  for (std::size_t variant = 0; variant < variants; ++variant) {
    Choices asked{variant == 0 ? first.variant : first.variants_offered[variant], first.lod};
    const std::size_t lods = (variant == 0 ? first : parse_choice(again, parse, asked)).lods_offered;
    for (asked.lod = 1; options.all_lods && asked.lod < lods; ++*asked.lod) {
      parse_choice(again, parse, asked);
    }
  }
}

Choices Walker::parse_choice(const Place& outer, const Parse& parse, Choices asked) {
  // Its own messages, so that one variant does not fail for another's.
  Diagnostics diagnostics;
  const Place place{outer.source,   outer.stem,        outer.member, diagnostics,  outer.entry,         outer.depth,
                    outer.selected, outer.holds_lease, outer.wanted, outer.format, outer.outer_warnings};
  Context context{place.source, shared_.options, companions_, place.diagnostics, place.outline(), std::move(asked)};
  Choices& choices = context.choices;
  guarded(place.diagnostics, [&] {
    shared_.throw_if_stopped();
    Asset asset = parse(context);
    if (shared_.options.variant == "all" && choices.variant.empty() && choices.variants_offered.size() > 1) {
      choices.variant = choices.variants_offered.front();
      choices.variant_taken = true;
    }
    if (asset.scene) {
      note_defaults(shared_.options, choices, diagnostics);
      diagnostics.mark_applied(model_options);
    }
    hand_over(place, std::move(asset), suffix_for(choices));
  });
  outer.diagnostics.merge(diagnostics);
  if (choices.variant_taken) {
    shared_.variant_found = true;
  }
  return choices;
}

void Walker::hand_over(const Place& place, Asset asset, const std::string& suffix) {
  const std::string folder = with_suffix(folder_for(place.stem), suffix);
  const std::vector<Member> members = std::exchange(asset.members, {});
  // An input that is no archive is not subject to --select.
  if (!place.selected && (place.depth > 0 || (!asset.scene && !asset.image))) {
    asset.scene.reset();
    asset.image.reset();
    std::erase_if(asset.images,
                  [&](const Image& image) { return !shared_.selects(join_path(place.member, image.name)); });
  }
  if (asset.scene || asset.image || !asset.images.empty()) {
    place.wanted = true;
    ++visited_;
    if (asset.scene) {
      if (asset.scene->name.empty()) {
        asset.scene->name = file_stem(place.source.name());
      }
      finish(*asset.scene, shared_.options.scale);
      if (fail_if_gutted(*asset.scene, place.diagnostics)) {
        return;
      }
    }
    Found found{std::move(asset),
                place.member,
                with_suffix(place.stem, suffix),
                folder,
                suffix,
                place.format,
                place.diagnostics,
                place.outline(),
                place.outer_warnings};
    visit_(found);
  }
  if (!members.empty()) {
    descend(place, members, folder);
  }
}

void Walker::descend(const Place& place, const std::vector<Member>& members, const std::string& folder) {
  check_limit(place.member.size(), limits::name_bytes, "bytes in the name of a container");
  abandon_if_past(place.depth + 1, limits::nesting, "containers, one inside another,");
  abandon_if_past(members_ += members.size(), limits::members, "members");
  struct Child {
    std::string stem;
    Diagnostics diagnostics;
    std::atomic<bool> wanted;
  };
  std::vector<Child> children(abandoned_ ? 0 : members.size());
  Namer namer;
  for (auto&& [child, member] : std::views::zip(children, members)) {
    child.stem = join_path(folder, namer.claim_path(member.name));
  }
  std::set<Code> warnings = place.outer_warnings;
  for (const Message& message : place.diagnostics.messages()) {
    if (message.level == Level::warning) {
      warnings.insert(message.code);
    }
  }
  const std::span<DumpEntry> entries = place.entry != nullptr
                                           ? place.entry->add_members(std::span(members).first(children.size()))
                                           : std::span<DumpEntry>();
  parallel_for(children.size(), [&](Index i) {
    const Member& member = members[i];
    Child& child = children[i];
    DumpEntry* const entry = entries.empty() ? nullptr : &entries[i];
    const std::string path = join_path(place.member, member.name);
    const bool selected = child.wanted = place.selected || shared_.selects(path);
    guarded(child.diagnostics, [&] {
      if (abandoned_ || (member.parse && !selected)) {
        return;
      }
      shared_.throw_if_stopped();
      const Source source = member.open();
      const Format* format = enter({source, child.stem, path, child.diagnostics, entry, place.depth + 1, selected,
                                    place.holds_lease, child.wanted, place.format, warnings},
                                   member.parse ? nullptr : detect(source), member.parse);
      if (format == nullptr && !member.parse && selected) {
        const std::scoped_lock lock(mutex_);
        ++foreign_by_extension_[lower_case(file_extension(member.name))];
      }
    });
    if (entry != nullptr) {
      entry->finish();
    }
  });
  shared_.throw_if_stopped();
  for (const auto& [child, member] : std::views::zip(children, members)) {
    if (child.wanted) {
      place.wanted = true;
      place.diagnostics.merge(child.diagnostics, member.name);
    }
  }
}

/// An archive that holds itself would otherwise be walked until each of its branches had met the limit.
void Walker::abandon_if_past(std::uint64_t amount, std::uint64_t limit, std::string_view what) {
  try {
    check_limit(amount, limit, what);
  } catch (const Error& error) {
    const std::scoped_lock lock(mutex_);
    reason_ = error;
    abandoned_ = true;
  }
}

void Walker::sum_up(Diagnostics& diagnostics) {
  if (reason_) {
    diagnostics.error(reason_->code(), reason_->what());
  }
  if (!foreign_by_extension_.empty()) {
    diagnostics.note(Code::foreign, fmt::format("holds members that ripkit does not convert: {} (extract writes them)",
                                                list_counts(foreign_by_extension_)));
  }
  const bool explained = has_message(
      diagnostics, [](const Message& message) { return message.level == Level::error || message.code == Code::empty; });
  if (visited_ == 0 && !explained && shared_.options.select.empty()) {
    diagnostics.warn(Code::empty, "holds nothing to convert");
  }
}

}  // namespace ripkit
