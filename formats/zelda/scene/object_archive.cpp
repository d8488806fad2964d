#include "zelda/scene/object_archive.hpp"

#include "base/content.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "zelda/scene/object_model.hpp"
#include "zelda/zelda.hpp"

namespace ripkit::zelda {
namespace {

/// Whether a file whose name does not say so is worth a scan.
bool may_be_object(const Probe& file) {
  // No retail object has half of this. It keeps a folder of programs or data from being read whole.
  constexpr std::uint64_t largest_unnamed = 2 * limits::mebibyte;
  const std::uint64_t size = file.source.size();
  const bool is_bare = size <= largest_unnamed && size % n64::Command::size == 0 &&
                       file_extension(file.source.name()).empty() && !starts_with(file.head, "\177ELF");
  const auto is_named_for = [&](const Format* format) { return has_name_of(*format, file.source.name()); };
  return (file.named ? size <= largest_object : is_bare) && !looks_like_text(file.head) &&
         std::ranges::none_of(ripkit::formats(), is_named_for);
}

/// "skeleton_B0C8", or with a name from a player's tables, "list_113E0_Fist.L".
std::string model_name(const ObjectFile& object, std::string_view kind, std::size_t offset) {
  constexpr std::size_t longest_name = 64;
  const auto named = object.player.names.find(offset);
  const bool has_name = kind == "list" && named != object.player.names.end() && !named->second.empty();
  return fmt::format("{}_{:X}{}", kind, offset,
                     has_name ? "_" + plain_word(valid_utf8(named->second.substr(0, longest_name))) : "");
}

/// Those whose lists all lie in other files, or are all drawn by code that the table does not know, have no model.
bool can_be_drawn(const OpenedObject& object, const Skeleton& skeleton) {
  const auto has_own_list = [&](const Limb& limb) {
    return object.content.file.holds(limb.lists[0]) || limb.skin != 0;
  };
  const auto gives_lists = [](const ActorModel* row) { return !row->limb_lists.empty(); };
  return std::ranges::any_of(skeleton.limbs, has_own_list) ||
         std::ranges::any_of(rows_for(object, skeleton), gives_lists);
}

std::unique_ptr<Archive> archive_of(const ReadContext& context, std::shared_ptr<const Rom> rom,
                                    std::optional<unsigned> segment) {
  const std::string_view name = context.source.name();
  const auto object = std::make_shared<OpenedObject>(
      read_object(std::string(file_stem(name.substr(0, lower_case(name).rfind(".yaz")))), context.source, segment),
      std::move(rom));
  const ObjectFile& content = object->content;
  describe(content, context.outline);
  object->has_player = std::ranges::any_of(content.skeletons, is_player);

  std::vector<Member> members;
  const auto add = [&](const std::string& model, Extent extent, const auto& read) {
    const Blob bytes = content.file.blob.share(content.file.bytes().subspan(extent.start, extent.end - extent.start));
    members.push_back({model, [source = context.source.member(model, bytes)] { return source; },
                       [read, model](const ReadContext& /*own*/) { return read(model); }});
  };
  for (const Skeleton& skeleton : content.skeletons) {
    if (can_be_drawn(*object, skeleton)) {
      add(model_name(content, "skeleton", skeleton.offset()), {skeleton.offset(), skeleton.offset() + Skeleton::size},
          [object, &skeleton](const std::string& model) { return skeleton_document(object, skeleton, model); });
    }
  }
  for (const ObjectList* list : content.loose_lists()) {
    add(model_name(content, "list", list->start), *list,
        [object, list](const std::string& model) { return list_document(object, *list, model); });
  }
  object->model_count = members.size();
  if (members.empty()) {
    const std::size_t count = content.animations.size();
    context.diagnostics.warn(
        Code::empty, count == 0 ? "has nothing to draw: no skeleton or display list was found in it"
                                : fmt::format("has nothing to draw, only {} (--animation adds them to a skeleton)",
                                              counted(count, "animation")));
  }
  return std::make_unique<PlainArchive>(std::move(members));
}

}  // namespace

Match probe_object(const Probe& file) {
  if (has_name_of(object_formats().front(), file.source.name())) {
    return Match::possible;
  }
  return may_be_object(file) && has_object_content(file.source.read()) ? Match::certain : Match::no;
}

std::unique_ptr<Archive> read_object_archive(const ReadContext& context) {
  return archive_of(context, nullptr, std::nullopt);
}

std::vector<Member> object_members(const std::shared_ptr<const Rom>& rom) {
  std::vector<Member> members;
  for (const auto& [id, file] : rom->tables.objects) {
    const std::string name = object_label(rom->tables.game, id) + ".zobj";
    members.push_back(
        {.name = "objects/" + name,
         .open = [rom, file, name] { return rom->files.open(file, name); },
         .read_archive = [rom, id](const ReadContext& own) { return archive_of(own, rom, fixed_segment_of(id)); },
         .on_request = true});
  }
  return members;
}

}  // namespace ripkit::zelda
