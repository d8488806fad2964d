#include "batch/commands/previews.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "batch/commands/held_images.hpp"
#include "batch/run/idle_options.hpp"
#include "batch/run/picture_names.hpp"
#include "batch/run/verdict.hpp"
#include "codec/image_file.hpp"
#include "codec/jpeg_writer.hpp"
#include "export/png.hpp"
#include "io/paths.hpp"
#include "model/pixels.hpp"
#include "render/renderer.hpp"

namespace ripkit {
namespace {

/// Apart from the outputs, so that a preview never takes the place of one.
constexpr std::string_view preview_folder = "previews";
constexpr glm::uvec2 large_size(768, 576);
/// More pixels or views would show no more of a model with so few triangles, and most models are such.
constexpr glm::uvec2 simple_large_size(576, 432);
constexpr std::size_t most_simple_triangles = 999;

std::string preview_file(const std::string& stem, std::string_view ending) {
  return join_path(preview_folder, stem).append(ending);
}

/// `label` tells apart the pictures of one thing.
std::string preview_file(const std::string& stem, std::string_view label, std::string_view extension) {
  return preview_file(join_path(parent_of(stem), fitted_stem(fmt::format("{}~{}", last_part_of(stem), label))),
                      extension);
}

bool has_model_to_show(const Asset& asset) {
  return asset.scene && (!asset.scene->meshes.empty() || asset.images.empty());
}

/// The previews of one asset.
class PreviewWriter {
 public:
  PreviewWriter(BuiltAsset& built, Job& job, ImageEncoder& encoder, const std::optional<Conversion>& conversion)
      : built_(built),
        job_(job),
        batch_(job.run.batch),
        encoder_(encoder),
        conversion_(conversion),
        resume_(job.resume(built.companions_modified)) {}

  std::vector<Tile> write() {
    Asset& asset = built_.asset;
    const bool exports_model = conversion_ && !is_for_images(conversion_->target);
    std::optional<Tile> model;
    if (has_model_to_show(asset)) {
      if (exports_model) {
        hold_for_second_load(asset.scene->images);
      }
      guarded(built_.diagnostics, [&] { draw_model(model.emplace()); });
    }
    list_images();
    const Written written = conversion_ ? conversion_->run() : Written();
    has_kept_ = has_kept_ || written.kept;
    write_images(written.pictures);
    built_.diagnostics.mark_applied(preview_options);

    std::vector<Tile> tiles;
    if (model) {
      model->output =
          exports_model ? written.name : earlier_output(built_.stem, {Target::glb, Target::gltf, Target::obj});
      model->messages = built_.diagnostics.messages();
      model->status =
          name_of(has_failed(built_, batch_) ? Status::failed : status_from(model->messages, batch_, has_kept_));
      tiles.push_back(std::move(*model));
    }
    add_image_tiles(tiles);
    return tiles;
  }

 private:
  struct ImagePreview {
    Image image;
    /// What `convert` calls it, less the extension.
    std::string stem;
    std::string output;
    std::string full_size;
    /// Empty for an image that is small enough to be its own.
    std::string thumbnail;
    std::atomic<bool> thumbnail_is_due = false;
    Diagnostics faults;
  };

  Tile tile_of_asset() const {
    return {.title = title_of(built_.member.empty() ? job_.input.real_path() : built_.member) + built_.suffix,
            .path = built_.member,
            .format = std::string(built_.format)};
  }

  /// Whether an earlier run's `file` stands.
  bool keep(const std::string& file) {
    const std::vector<std::string> kept = resume_.files_of(file);
    if (!kept.empty()) {
      job_.delivery.keep(kept);
      has_kept_ = true;
    }
    return !kept.empty();
  }

  void draw_model(Tile& tile) {
    const Scene& scene = *built_.asset.scene;
    const View& view = batch_.view;
    tile = tile_of_asset();
    // A scene without a name of its own has that of its file, or of the archive that it stands for.
    const std::string_view file = built_.member.empty() ? job_.input.name : file_name(built_.member);
    if (!file.starts_with(scene.name) && scene.name != printable(file_stem(file))) {
      tile.title = scene.name + built_.suffix;
    }
    const Renderer renderer(scene, std::max({view.width, view.height, batch_.large_views ? large_size.x : 0}),
                            built_.diagnostics);
    tile.triangles = renderer.triangle_count();
    tile.summary = counted(*tile.triangles, "triangle") + ", " + counted(scene.images.size(), "texture");
    const std::string thumbnail = preview_file(built_.stem, ".png");
    if (!keep(thumbnail)) {
      job_.delivery.write({thumbnail, encode_png(renderer.draw(view), batch_.compression)});
    } else if (batch_.strict) {
      renderer.draw(view);  // only drawing shows a damaged texture
    }
    tile.thumbnail = thumbnail;
    if (batch_.large_views) {
      tile.views = draw_large_views(renderer);
    }
  }

  std::vector<LargeView> draw_large_views(const Renderer& renderer) {
    const bool is_simple = renderer.triangle_count() <= most_simple_triangles;
    const glm::uvec2 size = is_simple ? simple_large_size : large_size;
    std::vector<LargeView> views;
    for (const Angle angle : renderer.cameras().tour(batch_.view.viewpoint, !is_simple)) {
      job_.run.context.throw_if_stopped();
      const std::string file = preview_file(built_.stem, name_of(angle), ".jpg");
      if (!keep(file)) {
        const std::optional<Pixels> picture = renderer.draw_trimmed(angle, size.x, size.y);
        if (!picture) {
          continue;
        }
        job_.delivery.write({file, encode_jpeg(*picture)});
      }
      views.emplace_back(std::string(name_of(angle)), file);
    }
    return views;
  }

  /// What an earlier `convert` has left, so that a card which is made anew keeps its link.
  std::string earlier_output(const std::string& stem, std::initializer_list<Target> targets) const {
    for (const Target target : targets) {
      std::string file = stem + std::string(extension_of(target));
      if (type_of(job_.delivery.path_of(file)) == FileType::file) {
        return file;
      }
    }
    return {};
  }

  /// In the order of Written::pictures. Whoever loads one first also makes its thumbnail.
  void list_images() {
    Asset& asset = built_.asset;
    std::vector<Image*> images;
    const bool takes_textures = asset.scene && conversion_ && is_for_images(conversion_->target);
    const std::span<Image> textures = takes_textures ? std::span(asset.scene->source_images) : std::span<Image>();
    const std::span<Image> own = asset.image ? std::span(&*asset.image, 1) : std::span<Image>();
    for (const std::span<Image> list : {textures, own, std::span(asset.images)}) {
      for (Image& image : list) {
        images.push_back(&image);
      }
    }
    const std::vector<std::string> stems = asset.image ? stems_of_one_picture(built_.stem, asset)
                                           : asset.scene && !takes_textures
                                               ? stems_beside(built_.stem + ".glb", asset.images)
                                               : stems_in(built_.folder, pictures_of(asset));
    images_ = std::vector<ImagePreview>(images.size());
    for (const auto& [image, stem, preview] : std::views::zip(images, stems, images_)) {
      preview.stem = stem;
      if (std::max(image->width, image->height) > thumbnail_side()) {
        preview.thumbnail = preview_file(stem, "small", ".png");
        preview.thumbnail_is_due = !keep(preview.thumbnail);
        image->load = [this, load = std::move(image->load), target = &preview] {
          Picture picture = load();
          write_thumbnail(*target, picture);
          return picture;
        };
      }
      preview.image = *image;
    }
  }

  std::uint32_t thumbnail_side() const { return std::max(batch_.view.width, batch_.view.height); }

  void write_thumbnail(ImagePreview& preview, const Picture& picture) {
    if (!preview.thumbnail_is_due.exchange(false)) {
      return;
    }
    const std::string file = std::exchange(preview.thumbnail, {});
    const auto* stored = std::get_if<ImageFile>(&picture);
    if (stored == nullptr || stored->type != ImageFile::Type::dds) {
      guarded(preview.faults, [&] {
        job_.delivery.write({file, encode_png(shrunk(decode(picture), thumbnail_side()), batch_.compression)});
        preview.thumbnail = file;
      });
    }
  }

  void write_images(std::span<const std::string> outputs) {
    parallel_for(images_.size(), [&](Index i) {
      job_.run.context.throw_if_stopped();
      ImagePreview& preview = images_[i];
      preview.output = i < outputs.size() ? outputs[i] : "";
      guarded(preview.faults, [&] {
        if (!conversion_ || conversion_->target == Target::dds) {
          write_full_size(preview);
        } else if (!preview.output.ends_with(".dds")) {
          preview.full_size = preview.output;
        }
        if (!conversion_ && preview.output.empty()) {
          preview.output = earlier_output(preview.stem, {Target::png, Target::dds});
        }
        // Nothing has loaded an image that was kept, or that the encoder had seen before.
        if (preview.thumbnail_is_due && !preview.full_size.empty()) {
          const MemoryBudget::Lease lease = lease_for(preview.image);
          preview.image.load();
        }
      });
    });
    for (const ImagePreview& preview : images_) {
      built_.diagnostics.merge(preview.faults, built_.asset.image ? "" : preview.image.name);
    }
  }

  void write_full_size(ImagePreview& preview) {
    for (const std::string_view extension : {".png", ".jpg"}) {
      if (std::string file = preview_file(preview.stem, extension); keep(file)) {
        preview.full_size = std::move(file);
        return;
      }
    }
    const ImageFile file = encoder_.encode(preview.image, true);
    if (file.type == ImageFile::Type::dds) {
      return;  // no browser shows it, and its reader has said that it cannot be decoded
    }
    const std::string converted = preview.stem + std::string(extension_of(file.type));
    if (Content(file.bytes).equals_file(job_.delivery.path_of(converted))) {
      preview.full_size = converted;
      preview.output = preview.output.empty() ? converted : preview.output;
    } else {
      job_.delivery.write({preview_file(converted, ""), file.bytes});
      preview.full_size = preview_file(converted, "");
    }
  }

  void add_image_tiles(std::vector<Tile>& tiles) const {
    const std::vector<Message>& messages = built_.diagnostics.messages();
    std::map<std::string_view, std::vector<Message>> by_subject;
    for (const Message& message : messages) {
      by_subject[message.subject].push_back(message);
    }
    const bool is_alone = tiles.empty() && images_.size() == 1;
    const Tile of_asset = tile_of_asset();
    for (const ImagePreview& preview : images_) {
      const Image& image = preview.image;
      Tile& tile = tiles.emplace_back(of_asset);
      tile.title = is_alone ? tile.title : image.name;
      tile.path = built_.asset.image && is_alone ? tile.path : join_path(tile.path, image.name);
      tile.summary = fmt::format("{} × {}", image.width, image.height);
      if (!preview.full_size.empty()) {
        tile.thumbnail = preview.thumbnail.empty() || preview.thumbnail_is_due ? preview.full_size : preview.thumbnail;
        tile.views.emplace_back("", preview.full_size);
      }
      tile.output = preview.output;
      tile.messages = is_alone ? messages : by_subject[image.name];
      tile.status = name_of(status_from(tile.messages, batch_, has_kept_));
    }
  }

  BuiltAsset& built_;
  Job& job_;
  const Batch& batch_;
  ImageEncoder& encoder_;
  const std::optional<Conversion>& conversion_;
  const Resume resume_;
  std::atomic<bool> has_kept_ = false;
  std::vector<ImagePreview> images_;
};

}  // namespace

Blob picture_of(BuiltAsset& built, const Batch& batch) {
  const Asset& asset = built.asset;
  const std::span images = asset.image ? std::span(&*asset.image, 1) : std::span(asset.images);
  built.diagnostics.mark_applied(preview_options);
  return encode_png(has_model_to_show(asset) ? render(*asset.scene, batch.view, built.diagnostics)
                                             : contact_sheet(images, batch.view, built.diagnostics),
                    batch.compression);
}

std::vector<Tile> write_previews(BuiltAsset& built, Job& job, ImageEncoder& encoder,
                                 const std::optional<Conversion>& conversion) {
  return PreviewWriter(built, job, encoder, conversion).write();
}

std::string title_of(std::string_view path) {
  constexpr std::array generic_names{"car",  "data",  "default", "index",   "level", "list",
                                     "main", "model", "object",  "objects", "scene", "track"};
  for (std::string_view named = path; !last_part_of(named).empty(); named = parent_of(named)) {
    if (!std::ranges::contains(generic_names, lower_case(file_stem(named)))) {
      return std::string(last_part_of(named));
    }
  }
  return std::string(last_part_of(path));
}

}  // namespace ripkit
