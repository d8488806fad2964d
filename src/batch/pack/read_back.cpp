#include "batch/pack/read_back.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "batch/pack/compare.hpp"
#include "batch/pack/edited_folder.hpp"
#include "batch/pack/picture_edits.hpp"
#include "codec/image_file.hpp"
#include "model/pixels.hpp"
#include "model/surface.hpp"

namespace ripkit {
namespace {

class ReadBackSink final : public AssetSink {
 public:
  ReadBackSink(const std::map<std::string, ExpectedAsset>& expected, std::span<const Extent> edited_pictures)
      : expected_(expected), edited_pictures_(edited_pictures) {}

  bool wants(const std::string& stem) const override {
    return expected_.contains(stem) || has_outputs_of(expected_, stem);
  }

  void take(BuiltAsset& built) override {
    const auto found = expected_.find(built.stem);
    if (found == expected_.end()) {
      return;
    }
    const auto& [pictures, model] = found->second;
    // A reader may wind triangles by their normals.
    if (model && !(built.asset.scene && same_surface(*model, *built.asset.scene, CornerOrder::either))) {
      fail(Code::unfit, "the model is not what was meant");
    }
    check_pictures(NamedPictures(built), pictures);
    const std::scoped_lock lock(mutex_);
    checked_.insert(built.stem);
  }

  /// Throws if an asset has not come up.
  void require_all_checked() const {
    for (const auto& [stem, asset] : expected_) {
      if ((asset.model || !asset.pictures.empty()) && !checked_.contains(stem)) {
        fail(Code::unfit, "{} is gone", stem);
      }
    }
  }

 private:
  bool may_change(const ExpectedPicture& picture) const {
    return picture.unedited &&
           std::ranges::any_of(edited_pictures_, [&](const Extent& edit) { return edit.overlaps(*picture.unedited); });
  }

  void check_pictures(const NamedPictures& found, const std::map<std::string, ExpectedPicture>& expected) const {
    std::vector<std::optional<std::uint64_t>> digests(found.images.size());
    for_each_image(found.images, [&](Index i) {
      const auto meant = expected.find(found.stems[i]);
      if (meant == expected.end()) {
        return;
      }
      const MemoryBudget::Lease lease = lease_for(found.images[i]);
      digests[i] = digest_of(decode(found.images[i].load()));
      if (digests[i] != meant->second.digest && !may_change(meant->second)) {
        fail(Code::unfit, "{} {}", meant->first,
             meant->second.unedited ? "has changed, though it was not edited" : "is not what was meant");
      }
    });
    const std::set<std::string_view> stems(found.stems.begin(), found.stems.end());
    const std::set shown(std::from_range, digests);
    for (const auto& [stem, picture] : expected) {
      // A format may give equal pictures as one, and an edit can make two equal.
      if (!stems.contains(stem) && !shown.contains(picture.digest) && !may_change(picture)) {
        fail(Code::unfit, "{} is gone", stem);
      }
    }
  }

  const std::map<std::string, ExpectedAsset>& expected_;
  std::span<const Extent> edited_pictures_;
  std::mutex mutex_;
  std::set<std::string> checked_;
};

}  // namespace

bool is_damage(const Message& message) {
  return message.level == Level::error && message.code != Code::missing_companion;
}

void read_back(Job& job, const std::map<std::string, ExpectedAsset>& expected, std::span<const Extent> edited_pictures,
               FileTree& tree) {
  const Batch& batch = job.run.batch;
  WalkContext context{batch.options, tree, /*sets_parts_aside=*/false, batch.stop, /*takes_every_member=*/true};
  ReadBackSink sink(expected, edited_pictures);
  Diagnostics found;
  guarded(found,
          [&] { Walker(context, sink).walk(job.run.plan.file_in(tree, job.index), {}, job.input.stem(), found); });
  found.keep_if(is_damage);
  if (found.messages().empty()) {
    guarded(found, [&] { sink.require_all_checked(); });
  }
  for (Message message : found.messages()) {
    message.text = "is not written, because it does not read back: " + message.text;
    job.diagnostics.add(std::move(message));
  }
}

}  // namespace ripkit
