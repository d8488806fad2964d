// A DAT as an input and as a folder. A car's or a track's archive has that car or track as its subject.
#include <ranges>

#include "base/lazy.hpp"
#include "base/text.hpp"
#include "juiced/scene/dat_names.hpp"
#include "juiced/scene/readers.hpp"
#include "juiced/scene/unconfirmed.hpp"

namespace ripkit::juiced {
namespace {

/// Null for other kinds of file.
ReadDocument reader_for(std::string_view path) {
  static const std::map<std::string_view, ReadDocument> readers{
      {".boh", read_tree_document},   {".d8m", read_mesh_document},  {".tdf", read_track_document},
      {".d8g", read_layer_document},  {".dlh", read_props_document}, {".d8w", read_track_textures_document},
      {".ddt", read_texture_document}};
  const auto found = readers.find(file_extension(path));
  return found == readers.end() ? nullptr : found->second;
}

/// The archive's own name gives its car or track, with no need to look into any other entry.
std::optional<NamedEntry> subject_by_name(const Dat& archive) {
  const std::string stem = lower_case(file_stem(archive.source().name()));
  for (const std::string& path : {"models/" + car_of_archive(archive) + "_stock.boh", stem + ".tdf"}) {
    if (const Dat::Entry* entry = archive.find(path)) {
      return NamedEntry{entry, path, true};
    }
  }
  return std::nullopt;
}

/// For an archive that was renamed.
std::optional<NamedEntry> only_subject(std::vector<NamedEntry> entries) {
  std::erase_if(entries, [](const NamedEntry& item) {
    return !matches_wildcard("models/*_stock.boh", item.path) && file_extension(item.path) != ".tdf";
  });
  return entries.size() == 1 ? std::optional(entries.front()) : std::nullopt;
}

class DatArchive final : public HashedArchive {
 public:
  explicit DatArchive(const ReadContext& context)
      : dat_(std::make_shared<const Dat>(context.source, context.outline)),
        survey_([dat = dat_] { return survey_entries(*dat); }) {}

  std::optional<Source> find(std::string_view path) const override {
    const Dat::Entry* entry = dat_->find(path);
    return entry == nullptr ? std::nullopt : std::optional(dat_->open(*entry, path));
  }

  std::vector<Member> members(const LinkContext& context) const override {
    const std::vector<NamedEntry> entries = name_entries(*dat_, *survey_, context.companions);
    if (const std::size_t unknown = std::ranges::count(entries, false, &NamedEntry::known); unknown > 0) {
      context.diagnostics.note(Code::default_used,
                               fmt::format("no name is known for {} of {}; the hash stands in for it", unknown,
                                           counted(entries.size(), "member")));
    }
    if (!entries.empty()) {
      warn_unconfirmed_once(context.diagnostics);
    }
    return entries | std::views::transform([&](const NamedEntry& item) { return member_of(item); }) |
           std::ranges::to<std::vector>();
  }

  std::optional<Subject> subject(const LinkContext& context) const override {
    std::optional<NamedEntry> found = subject_by_name(*dat_);
    // Naming the entries of a shared archive surveys its neighbour too, so leave that to members() where possible.
    if (!found &&
        (std::ranges::contains(survey_->extensions, ".boh") || std::ranges::contains(survey_->extensions, ".tdf"))) {
      found = only_subject(name_entries(*dat_, *survey_, context.companions));
    }
    if (!found) {
      return std::nullopt;
    }
    if (context.outline) {
      const Outline listing = context.outline.child("members");
      for (const NamedEntry& item : name_entries(*dat_, *survey_, context.companions)) {
        listing.child(item.path).set("size", item.entry->size);
      }
    }
    context.diagnostics.note(
        Code::left_out,
        fmt::format("left out: the members that {} does not use (--select takes any)", file_name(found->path)));
    Member member = member_of(*found);
    member.read = [path = found->path](const ReadContext& own) {
      return std::make_unique<UnconfirmedDocument>(
          reader_for(path)({own.source, own.diagnostics, own.outline.child(path)}));
    };
    return Subject{std::move(member)};
  }

 private:
  Member member_of(const NamedEntry& item) const {
    return {item.path, [dat = dat_, item] { return dat->open(*item.entry, item.path); }, reader_for(item.path)};
  }

  std::shared_ptr<const Dat> dat_;
  Lazy<EntrySurvey> survey_;
};

}  // namespace

std::unique_ptr<Archive> read_dat_archive(const ReadContext& context) { return std::make_unique<DatArchive>(context); }

}  // namespace ripkit::juiced
