#pragma once

#include "batch/commands/asset_writer.hpp"
#include "render/page.hpp"

namespace ripkit {

/// A PNG.
Blob picture_of(BuiltAsset& built, const Batch& batch);

struct Preview {
  /// Without its status and its link to the output, which are not known yet.
  Card card;
  bool kept = false;
};

/// Draws the asset into the folder of previews. A fault becomes one of its messages.
Preview write_preview(BuiltAsset& built, Job& job);

/// The page that shows the previews of a run. Thread-safe.
class Gallery {
 public:
  void add(const Job& job, const BuiltAsset& built, Preview preview, const Written& output);
  /// Once all inputs are done.
  void write_page(Run& run);

 private:
  void list(Index input, const Result& result, std::vector<Card>& cards);
  bool is_on_a_members_card(Index input, const Message& message) const;

  std::mutex mutex_;
  /// By input, then by output name, so that their order does not depend on the threads.
  std::map<std::pair<Index, std::string>, Card> cards_;
  /// The members that have a card, by input.
  std::set<std::pair<Index, std::string>> members_shown_;
};

}  // namespace ripkit
