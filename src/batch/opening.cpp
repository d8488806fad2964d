#include "batch/opening.hpp"

#include <algorithm>

#include "base/content.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {

MemoryBudget& input_budget() {
  static MemoryBudget budget(limits::working_memory / 2);
  return budget;
}

std::uint64_t size_in_memory(const Source& source, const Format* format) try {
  const bool packed = format != nullptr && format->unpacked_size != nullptr;
  const std::uint64_t unpacked = packed ? format->unpacked_size(source.head(Probe::head_size).bytes()) : 0;
  return std::max(source.size(), unpacked <= limits::unpacked_bytes ? unpacked : 0);
} catch (const Error&) {
  return source.size();  // unpacking will say what is wrong
}

bool guarded(Diagnostics& diagnostics, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    diagnostics.error(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    diagnostics.error(Code::limit, "out of memory; fewer threads (-j) need less");
  } catch (const fs::filesystem_error& error) {
    diagnostics.error(Code::io, error.what());
  } catch (const std::exception& error) {
    diagnostics.error(Code::internal, fmt::format("a fault in ripkit, which is worth reporting: {}", error.what()));
  }
  return false;
}

const Format* forced_format(const Options& options) {
  const Format* format = find_format(options.format);
  if (format == nullptr && !options.format.empty()) {
    fail(Code::usage, "there is no format '{}'; `ripkit formats` lists them", options.format);
  }
  return format;
}

const Format* identify_input(const Source& source, const Options& options) {
  const Format* forced = forced_format(options);
  const Format* detected = detect(source);
  if (forced != nullptr && is_apple_double(source.head(4).bytes())) {
    return nullptr;
  }
  const bool compressed = detected != nullptr && detected->unpack != nullptr;
  return forced == nullptr || (compressed && forced->unpack == nullptr) ? detected : forced;
}

const Format* unwrap(Context& context, const Format* format, const Format* forced) {
  const Outline outline = context.outline;
  for (std::size_t depth = 1; format != nullptr && format->unpack != nullptr; ++depth) {
    check_limit(depth, limits::nesting, "layers of compression");
    context.outline = outline.child(format->name);
    context.source = context.source.member(context.source.name(), format->unpack(context));
    format = detect(context.source);
    // The name stays, and must not be taken for a further layer.
    const Blob head = context.source.head(Probe::head_size);
    if (format != nullptr && format->unpack != nullptr && format->probe({context.source, head.bytes()}) == Match::no) {
      format = nullptr;
    }
    if (forced != nullptr && forced->unpack == nullptr && (format == nullptr || format->unpack == nullptr)) {
      format = forced;
    }
  }
  context.outline = outline;
  return format;
}

void Shared::throw_if_stopped() const {
  if (stop != nullptr && *stop) {
    fail(Code::interrupted, "interrupted");
  }
}

bool Shared::selects(std::string_view path) {
  std::string whole(path);
  std::ranges::replace(whole, '\\', '/');
  const std::string_view name = file_name(whole);
  const std::size_t digits = name.find_first_not_of("0123456789");
  const std::string_view unnumbered =
      digits > 0 && digits < name.size() && name[digits] == '_' ? name.substr(digits + 1) : name;
  const bool selected = std::ranges::any_of(options.select, [&](std::string pattern) {
    std::ranges::replace(pattern, '\\', '/');
    return std::ranges::any_of(
        std::array<std::string_view, 5>{whole, name, unnumbered, file_stem(name), file_stem(unnumbered)},
        [&](std::string_view text) { return matches_wildcard(pattern, text); });
  });
  if (selected) {
    selection_found = true;
  }
  return selected;
}

}  // namespace ripkit
