// No retail file has confirmed any layout, so each input that gives a result gets one warning.
#pragma once

#include <algorithm>

#include "model/unconfirmed.hpp"
#include "ripkit/document.hpp"

namespace ripkit::juiced {

/// Says nothing if there is such a warning already, about one of the input's layouts.
inline void warn_unconfirmed_once(Diagnostics& diagnostics) {
  if (!std::ranges::contains(diagnostics.messages(), Code::unconfirmed, &Message::code)) {
    warn_unconfirmed(diagnostics, "the layouts of Juiced");
  }
}

/// Adds the warning to the builds of another document. Members go without, because their archive gives it for all.
class UnconfirmedDocument final : public Document {
 public:
  explicit UnconfirmedDocument(std::unique_ptr<Document> inner) : inner_(std::move(inner)) {}

  void link(const LinkContext& context) override { inner_->link(context); }
  std::vector<Source> parts() const override { return inner_->parts(); }
  std::vector<std::string> variants() const override { return inner_->variants(); }
  std::size_t lod_count(std::size_t variant) const override { return inner_->lod_count(variant); }

  Asset build(const BuildContext& context) const override {
    Asset asset = inner_->build(context);
    if (asset.scene || asset.image || !asset.images.empty()) {
      warn_unconfirmed_once(context.diagnostics);
    }
    return asset;
  }

 private:
  std::unique_ptr<Document> inner_;
};

}  // namespace ripkit::juiced
