#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "ea/scene/car_variants.hpp"
#include "ea/scene/crp_materials.hpp"
#include "ea/scene/crp_mesh.hpp"
#include "ea/scene/crp_models.hpp"
#include "model/paint.hpp"

namespace ripkit::ea {
namespace {

class CrpCar final : public Document {
 public:
  CrpCar(const Source& source, CrpTree tree)
      : source_(source.path(), tree.bytes), tree_(std::move(tree)), is_car_(is_crp_car(tree_)) {}

  void link(const LinkContext& context) override {
    tpg_ = read_text(".tpg", "the usual layout of pages is used", read_tpg, context);
    if (is_car_) {
      const auto read = [](const Source& file, Diagnostics& /*diagnostics*/) { return read_clr(file); };
      colors_ = read_text(".clr", "it has no colours of its own (--paint RRGGBB gives it one)", read, context)
                    .value_or(std::vector<CarColors>());
    }
    textures_.emplace(tree_, source_, tpg_ ? &*tpg_ : nullptr, context.companions, beside_crp());
    std::vector<std::string> styles;
    if (tpg_) {
      styles.append_range(tpg_->styles | std::views::transform(&TpgStyle::name));
    }
    std::vector<std::string> colors;
    for (const CarColors& choice : colors_) {
      colors.push_back(fmt::format("color{}", choice.number));
    }
    const auto has_damage = [&](const CrpArticle& article) { return article.damage(tree_.levels.front()) != nullptr; };
    variants_ = CarVariants(std::move(styles), std::move(colors), std::ranges::any_of(tree_.articles, has_damage));
  }

  std::vector<std::string> variants() const override { return variants_.names(); }
  std::size_t lod_count(std::size_t /*variant*/) const override { return tree_.levels.size(); }

  Asset build(const BuildContext& context) const override {
    const CarVariants::Choice choice = variants_.choose(context);
    const bool with_driver = is_car_ && std::ranges::any_of(tree_.articles, &CrpArticle::is_driver) &&
                             context.wants(Layer::actors, "the driver");
    const CarOptions options = options_of(choice.style, with_driver);
    Scene scene;
    CrpMaterials materials(*textures_, options, colors_of(choice.color, context),
                           fmt::format("{}:{}:{}", choice.style, choice.color, source_.path()), context, scene);
    const auto add_material = [&](const CrpMaterial& material) { return materials.add(material); };
    CrpMeshes meshes(tree_, file_stem(source_.name()), add_material, context, scene);
    for (const CrpArticle& article : tree_.articles) {
      if (options.holds({article.option, article.option_value}) && (with_driver || !article.is_driver)) {
        meshes.add(article, name_of(article), choice.damaged);
      }
    }
    if (meshes.triangles_left_out() > 0) {
      note_missing_pages(meshes.triangles_left_out(), context.diagnostics);
    }
    if (context.options.paint) {
      report_paint(materials.shows_paint(), "no page of this model has a painted area", context.diagnostics);
    }
    return {.scene = std::move(scene)};
  }

 private:
  /// A file that is missing is only noted, with what happens `otherwise`. One that is mistyped is an error.
  template <typename Read>
  auto read_text(std::string_view extension, std::string_view otherwise, const Read& read,
                 const LinkContext& context) const -> std::optional<std::invoke_result_t<Read, Source, Diagnostics&>> {
    const std::string name = std::string(file_stem(source_.name())).append(extension);
    const std::optional<Source> file = context.companions.find(name, beside_crp());
    if (!file) {
      context.diagnostics.note(Code::default_used, fmt::format("{} not found, so {}", name, otherwise));
      return std::nullopt;
    }
    return read_companion(*file, context.diagnostics, [&](Diagnostics& own) { return read(*file, own); }, Level::error);
  }

  CarOptions options_of(std::size_t style, bool with_driver) const {
    CarOptions options;
    if (tpg_ && !tpg_->styles.empty()) {
      for (const CarOption option : tpg_->styles.at(style).options) {
        options.set(option);
      }
    }
    // The drivers, and their limbs, are numbered from 1.
    for (const CrpArticle& article : tree_.articles) {
      if (with_driver && article.is_driver && article.option_value == 1 && options.holds({article.option, 0})) {
        options.set({article.option, 1});
      }
    }
    return options;
  }

  std::optional<CarColors> colors_of(std::size_t color, const BuildContext& context) const {
    if (!is_car_) {
      return std::nullopt;
    }
    CarColors colors = colors_.empty() ? CarColors{} : colors_.at(color);
    colors.body = context.options.paint.value_or(colors.body);
    return colors;
  }

  std::string name_of(const CrpArticle& article) const {
    static constexpr std::array wheels{"wheel.fl", "wheel.fr", "wheel.rl", "wheel.rr"};
    return is_car_ && article.wheel ? wheels.at(*article.wheel) : article.name;
  }

  void note_missing_pages(std::size_t triangles, Diagnostics& diagnostics) const {
    const std::vector<std::string>& missing = textures_->missing();
    diagnostics.note(
        Code::left_out,
        fmt::format("left out: {} whose pictures are in files that all cars share ({})", counted(triangles, "triangle"),
                    missing.empty() ? "they are read only where a .tpg names them" : "not found: " + join(missing)));
  }

  Source source_;
  CrpTree tree_;
  bool is_car_;
  std::optional<Tpg> tpg_;
  std::vector<CarColors> colors_;
  std::optional<CrpTextures> textures_;
  CarVariants variants_;
};

}  // namespace

std::unique_ptr<Document> make_crp_car(const Source& source, CrpTree tree) {
  return std::make_unique<CrpCar>(source, std::move(tree));
}

}  // namespace ripkit::ea
