#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/options.hpp"
#include "ripkit/outline.hpp"
#include "ripkit/scene.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// The variants and levels of detail that an input offers, and which were asked for and taken.
struct Choices {
  std::string variant;
  std::optional<std::size_t> lod;
  std::vector<std::string> variants_offered;
  std::size_t lods_offered = 0;
  bool variant_taken = false;
  bool lod_taken = false;
};

/// All that a parser is given.
struct Context {
  Source source;
  const Options& options;
  const Companions& companions;
  Diagnostics& diagnostics;
  Outline outline;
  Choices choices;

  /// Whether to build a layer that the input has. If not, a note says that `what` is left out and how to get it.
  bool wants(Layer layer, std::string_view what) const;
  /// Offers variants, the default first, and gives the one to build. For `all`, the parser is run once for each.
  std::size_t choose_variant(std::vector<std::string> names);
  /// The same for levels of detail, of which 0 is the best.
  std::size_t choose_lod(std::size_t count);
  /// Companions::find, with a warning that says where we looked.
  std::optional<Source> find_or_warn(std::string_view name, const SearchPath& folders) const;
};

struct Asset;

/// Something inside a container.
struct Member {
  /// Untrusted; either slash separates folders.
  std::string name;
  /// Its bytes, unpacked. Runs on any thread after the container's parser has returned.
  std::function<Source()> open;
  /// Set where the container knows what the member is; otherwise its content decides.
  std::function<Asset(Context&)> parse;
};

/// What a parser makes of an input.
struct Asset {
  std::optional<Scene> scene;
  /// The input is this one picture.
  std::optional<Image> image;
  /// The pictures of an image archive, or those that belong beside `scene`.
  std::vector<Image> images;
  /// Further inputs, each parsed, converted and failed on its own.
  std::vector<Member> members;
};

enum class Match {
  no,
  /// Another kind of file that is known to use one of this format's extensions.
  namesake,
  /// The name settles it.
  possible,
  certain,
};

struct Probe {
  static constexpr std::size_t head_size = 4096;

  const Source& source;
  Bytes head;
};

struct Version {
  std::string_view name;
  /// Whether real files have confirmed it.
  bool confirmed;
  std::string_view remark;
};

struct Format {
  std::string_view name;
  std::string_view description;
  std::vector<Version> versions;
  /// Lower-case wildcard patterns. A file so named that does not parse has failed, unless it is a namesake.
  std::vector<std::string_view> own_names;
  /// Patterns that other programs use too. They only settle Match::possible.
  std::vector<std::string_view> shared_names;
  /// Otherwise text is never taken for this format, whatever it starts with.
  bool is_text = false;

  /// Runs on every file of a run, so it must be quick. Throwing Error counts as Match::no.
  Match (*probe)(const Probe&) = nullptr;
  /// Without it, the members from `list` are the inputs.
  Asset (*parse)(Context&) = nullptr;
  /// For containers: the members as stored, which is what `extract` writes.
  std::vector<Member> (*list)(Context&) = nullptr;
  /// For compression: what comes out takes the place of the input.
  Blob (*unpack)(Context&) = nullptr;
  /// The convertible files that this input uses, which a batch then does not convert again. Must be cheap.
  std::vector<Source> (*parts)(Context&) = nullptr;
  /// For compression: what its header declares, so that memory can be set aside before unpacking.
  std::uint64_t (*unpacked_size)(Bytes head) = nullptr;
};

/// Every format, in the order of probing.
std::span<const Format* const> formats();

/// Null if there is none of that name.
const Format* find_format(std::string_view name);

/// Null for a foreign file.
const Format* detect(const Source& source);

}  // namespace ripkit
