#include "zelda/files/actor_models.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <map>
#include <ranges>
#include <utility>

#include "base/lazy.hpp"
#include "base/text.hpp"

namespace ripkit::zelda {
namespace {

#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wc23-extensions"
#else
#pragma GCC diagnostic ignored "-Wc++26-extensions"
#endif
constexpr std::uint8_t actor_model_table[]{
#embed "actor_models.tsv"
};
#pragma GCC diagnostic pop

namespace column {
enum : std::uint8_t { when = 2, draw, object, address, animation, scale, lift, place, transform, state, symbol = 13 };
}

// The table is ours, and a test reads all of it. So a fault in it is a bug, and not an Error.

std::uint32_t table_hex(std::string_view text) {
  return static_cast<std::uint32_t>(parse_integer(text.substr(text.starts_with("0x") ? 2 : 0), 16).value());
}

std::vector<float> table_numbers(std::string_view text) {
  const auto parse = [](std::string_view number) { return parse_number(number).value(); };
  return {std::from_range, split(text, ",") | std::views::transform(parse)};
}

/// One number stands for all three.
glm::vec3 table_vector(std::string_view text) {
  const std::vector<float> numbers = table_numbers(text);
  return numbers.size() == 1 ? glm::vec3(numbers[0]) : glm::vec3(numbers.at(0), numbers.at(1), numbers.at(2));
}

std::vector<std::string_view> table_terms(std::string_view field) {
  return field == "-" || field == "*" ? std::vector<std::string_view>() : split_words(field);
}

/// The value is empty if there is no `=`.
std::pair<std::string_view, std::string_view> key_and_value(std::string_view term) {
  const std::size_t sign = term.find('=');
  return {term.substr(0, sign), sign == std::string_view::npos ? "" : term.substr(sign + 1)};
}

ObjectAddress parse_object_address(std::string_view text, unsigned own_object) {
  constexpr unsigned keep_segment = 4;
  const std::vector<std::string_view> parts = split(text, ":");
  const std::vector<std::string_view> releases = split(parts.back(), "/");
  ObjectAddress address{own_object, {table_hex(releases.front()), table_hex(releases.back())}};
  if (parts.size() > 1) {
    address.object = table_hex(parts.front());
  } else if (n64::segment_of(address.by_release[0]) == keep_segment) {
    address.object = common_keep_id;
  }
  return address;
}

ActorModel::Condition parse_condition(std::string_view term) {
  using enum ActorModel::Condition::Subject;
  auto [key, values] = key_and_value(term);
  if (values.empty()) {
    return {.subject = adult, .negated = key == "child", .ranges = {{1, 1}}};
  }
  ActorModel::Condition condition{.negated = key.ends_with('!')};
  key.remove_suffix(condition.negated ? 1 : 0);
  if (key == "scene" || key == "keep") {
    condition.subject = key == "scene" ? scene : keep;
  } else {
    condition.mask = table_hex(key);
  }
  for (const std::string_view range : split(values, ",")) {
    const std::vector<std::string_view> ends = split(range, "-");
    condition.ranges.push_back({table_hex(ends.front()), table_hex(ends.back())});
  }
  return condition;
}

glm::mat4 parse_transform(std::string_view term) {
  const std::vector<std::string_view> parts = split(term, "()");
  const glm::vec3 values = table_vector(parts.at(1));
  if (parts[0] == "t" || parts[0] == "s") {
    return parts[0] == "t" ? glm::translate(glm::mat4(1), values) : glm::scale(glm::mat4(1), values);
  }
  return glm::rotate(glm::mat4(1), glm::radians(values.x), parts[0] == "rx" ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1));
}

void parse_place(std::string_view term, ActorModel& model) {
  const auto [key, value] = key_and_value(term);
  model.drops_to_floor |= key == "floor";
  model.faces_camera |= key == "face";
  if (key == "at") {
    model.copies.clear();
    for (const std::string_view copy : split(value, ";")) {
      const std::vector<float> numbers = table_numbers(copy);
      model.copies.push_back({{numbers.at(0), numbers.at(1)}, numbers.size() > 2 ? numbers[2] : 0});
    }
  } else if (key.starts_with('r')) {
    model.angles.at(key.at(1) - 'x') = parse_number(value).value();
  }
}

void parse_state(std::string_view term, ActorModel& model) {
  constexpr std::array<n64::Command, 3> sprite_state{{
      {0xFCFFFFFF, 0xFFFCF238},  // the texel alone
      {0xE200001C, 0xC8113078},  // cut out
      {0xD9FDFFFF, 0x00000000},  // unlit
  }};
  const auto [key, value] = key_and_value(term);
  if (key == "sprite") {
    model.state.append_range(sprite_state);
  } else if (key == "env" || key == "prim") {
    model.state.push_back(
        n64::command(key == "env" ? n64::Op::environment_color : n64::Op::primitive_color, table_hex(value)));
  } else if (key == "lod") {
    // It is part of the command that sets the primitive colour, which comes just before.
    model.state.at(model.state.size() - 1).w0 |= table_hex(value);
  } else if (key == "first" || key == "then") {
    (key == "first" ? model.first : model.then) = parse_object_address(value, model.object);
  } else if (key.starts_with("limb")) {
    const auto limb = static_cast<std::size_t>(parse_integer(split(key.substr(4), "+").front()).value());
    model.limb_lists.push_back({limb, parse_object_address(value, model.object), key.ends_with('+')});
  } else if (value.starts_with("env:")) {
    model.color_segments.emplace_back(table_hex(key), table_hex(value.substr(4)));
  } else {
    model.bound_segments.emplace_back(table_hex(key), parse_object_address(value, model.object));
  }
}

ActorModel parse_actor_model(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, "\t");
  ActorModel model{.symbol = fields.at(column::symbol)};
  model.conditions.assign_range(table_terms(fields[column::when]) | std::views::transform(parse_condition));
  if (fields[column::draw] == "none") {
    return model;
  }
  model.kind = fields[column::draw] == "list" ? ActorModel::Kind::list : ActorModel::Kind::skeleton;
  model.object = table_hex(fields[column::object]);
  model.address = parse_object_address(fields[column::address], model.object);
  if (model.kind == ActorModel::Kind::skeleton) {
    model.animation = parse_object_address(fields[column::animation], model.object);
  }
  model.lift = parse_number(fields[column::lift]).value();
  model.matrix = glm::scale(glm::mat4(1), table_vector(fields[column::scale]));
  for (const std::string_view term : table_terms(fields[column::transform])) {
    model.matrix *= parse_transform(term);
  }
  for (const std::string_view term : table_terms(fields[column::place])) {
    parse_place(term, model);
  }
  for (const std::string_view term : table_terms(fields[column::state])) {
    parse_state(term, model);
  }
  return model;
}

using ModelsByActor = std::map<unsigned, Lazy<std::vector<ActorModel>>>;

/// Every level asks about its actors, so only their rows are parsed. The rows of one actor follow one another.
ModelsByActor index_actor_models() {
  const auto id_of = [](std::string_view line) { return line.substr(0, line.find('\t')); };
  std::string_view text = chars_of(actor_model_table);
  text.remove_prefix(text.find('\n') + 1);
  ModelsByActor index;
  while (!text.empty()) {
    std::size_t size = 0;
    while (size < text.size() && id_of(text.substr(size)) == id_of(text)) {
      size = text.find('\n', size) + 1;
    }
    index.try_emplace(table_hex(id_of(text)), [rows = trim(text.substr(0, size))] {
      return std::vector(std::from_range, split_lines(rows) | std::views::transform(parse_actor_model));
    });
    text.remove_prefix(size);
  }
  return index;
}

const ModelsByActor& models_by_actor() {
  static const ModelsByActor index = index_actor_models();
  return index;
}

}  // namespace

bool ActorModel::applies(std::uint32_t parameters, const ActorSetting& setting) const {
  // In the order of Condition::Subject. A scene that is not known is none of those that a row names.
  const std::array<std::uint32_t, 4> values{parameters, setting.scene.value_or(UINT32_MAX), setting.keep,
                                            setting.adult ? 1U : 0U};
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    const std::uint32_t value = values[std::to_underlying(condition.subject)] & condition.mask;
    const auto holds = [&](const auto& range) { return value >= range[0] && value <= range[1]; };
    return std::ranges::any_of(condition.ranges, holds) != condition.negated;
  });
}

std::span<const ActorModel> models_of_actor(unsigned id) {
  const auto found = models_by_actor().find(id);
  return found != models_by_actor().end() ? std::span(*found->second) : std::span<const ActorModel>();
}

std::vector<const ActorModel*> all_actor_models() {
  std::vector<const ActorModel*> all;
  for (const auto& [id, models] : models_by_actor()) {
    for (const ActorModel& model : *models) {
      all.push_back(&model);
    }
  }
  return all;
}

}  // namespace ripkit::zelda
