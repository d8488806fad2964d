#include "ubisoft/files/xbt.hpp"

#include "base/text.hpp"

namespace ripkit::ubisoft {
namespace {

constexpr std::string_view xbt_magic{"TBX\0", 4};
constexpr std::size_t longest_header = 4096;

/// Where the paths start differs between versions, so every printable run that ends in .xbt counts as one.
std::vector<std::string> paths_in(std::string_view header) {
  const auto is_printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
  std::vector<std::string> paths;
  for (std::string_view run : split(header, {"\0", 1})) {
    run.remove_prefix(std::find_if_not(run.rbegin(), run.rend(), is_printable).base() - run.begin());
    // The hash or length in front of a path may be printable too.
    if (const std::size_t root = lower_case(run).find("graphics\\"); root < run.find('\\')) {
      run.remove_prefix(root);
    }
    if (equal_ignoring_case(file_extension(run), ".xbt")) {
      paths.emplace_back(run);
    }
  }
  return paths;
}

}  // namespace

Match probe_xbt(const Probe& file) { return starts_with(file.head, xbt_magic) ? Match::certain : Match::no; }

XbtFile read_xbt(const Source& source, Outline outline) {
  const Blob head = source.head(longest_header + dds_header_size);
  Reader file(head.bytes(), std::endian::little, outline);
  file.expect(xbt_magic, "magic");
  XbtFile stored{source, file.u32("version")};
  outline.set("version", stored.version);
  stored.dds_offset = file.u32("DDS offset");
  if (stored.dds_offset < file.position() || stored.dds_offset > longest_header) {
    file.reject(Code::malformed, "XBT version {}: a header of {} bytes is impossible", stored.version,
                stored.dds_offset);
  }
  const std::string_view header = chars_of(file.bytes(stored.dds_offset - file.position(), "header"));
  const std::size_t before_paths = stored.version == 112 ? 20 : 16;
  stored.companion_paths = paths_in(header.substr(std::min(before_paths, header.size())));
  outline.set("companions", array_of(stored.companion_paths));

  stored.dds = read_dds(file, source);
  describe(stored.dds, outline);
  return stored;
}

}  // namespace ripkit::ubisoft
