#include "ea/files/containers.hpp"
#include "ea/scene/car_documents.hpp"
#include "ea/scene/crp_models.hpp"

namespace ripkit::ea {
namespace {

std::unique_ptr<Document> read_crp_model(const ReadContext& context) {
  CrpTree tree = read_crp_tree(context.source, context.outline);
  if (tree.levels.empty()) {
    fail(Code::malformed, "none of its articles has a primitive");
  }
  const auto make = tree.is_track ? make_crp_track : make_crp_car;
  return make(context.source, std::move(tree));
}

class CrpArchive final : public Archive {
 public:
  explicit CrpArchive(const ReadContext& context) : source_(context.source), container_(read_crp(context)) {}

  std::vector<Member> members(const LinkContext& /*context*/) const override { return container_.members; }

  std::optional<Source> rewritten(Replacements& replaced) const override { return container_.rewrite(replaced); }

  std::optional<Subject> subject(const LinkContext& context) const override {
    if (!has_crp_articles(source_.head(Probe::head_size).bytes())) {
      context.diagnostics.note(Code::foreign, "has no geometry, so only its pictures are converted");
      return std::nullopt;
    }
    return Subject{Member{.open = [source = source_] { return source; }, .read = read_crp_model}, container_.members};
  }

 private:
  Source source_;
  Container container_;
};

}  // namespace

std::unique_ptr<Archive> open_crp(const ReadContext& context) { return std::make_unique<CrpArchive>(context); }

}  // namespace ripkit::ea
