#pragma once

#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ripkit {

/// What a message is about. Scripts see these in reports and pass them to `--allow`.
enum class Code {
  truncated,
  malformed,
  unsupported,
  limit,
  missing_companion,
  bad_companion,
  repaired,
  unconfirmed,
  empty,
  left_out,
  default_used,
  foreign,
  io,
  clash,
  interrupted,
  internal,
  usage,
  no_effect,
  unmatched,
  unfit,
  approximated,
};

enum class Level { note, warning, error };

std::string_view name_of(Code code);
std::string_view name_of(Level level);
std::vector<std::string> code_names();

/// Ends the work on one input, member or image.
class Error : public std::runtime_error {
 public:
  Error(Code code, const std::string& text) : std::runtime_error(text), code_(code) {}
  Code code() const { return code_; }

 private:
  Code code_;
};

struct Message {
  Level level;
  Code code;
  /// A whole sentence, which also names the subject.
  std::string text;
  /// The member, companion or picture that it is about, as a path. Empty if that is the input itself.
  std::string subject;
  /// How often it came up.
  std::size_t count = 1;
};

/// Collects the messages of one input, each once. Not thread-safe: parallel tasks fill their own and merge.
class Diagnostics {
 public:
  /// Something the user may want to know. The result is as it should be.
  void note(Code code, std::string text, std::string subject = {}) {
    add({Level::note, code, std::move(text), std::move(subject)});
  }
  /// The result is written, but lacks something or was repaired.
  void warn(Code code, std::string text, std::string subject = {}) {
    add({Level::warning, code, std::move(text), std::move(subject)});
  }
  /// The input counts as failed, though the work on it goes on.
  void error(Code code, std::string text, std::string subject = {}) {
    add({Level::error, code, std::move(text), std::move(subject)});
  }

  void add(Message message);
  /// Adds the messages of `other`, saying that they come from `origin` unless that is empty.
  void merge(const Diagnostics& other, std::string_view origin = {});
  void keep_if(const std::function<bool(const Message&)>& keep);

  const std::vector<Message>& messages() const { return messages_; }

  /// Records that an option, such as "--paint", had something to act on. A run names those that never had.
  void mark_applied(std::string_view option) { applied_.emplace(option); }
  const std::set<std::string>& applied() const { return applied_; }

 private:
  std::vector<Message> messages_;
  /// The position of each text in `messages_`.
  std::map<std::string, std::size_t> positions_;
  std::set<std::string> applied_;
};

}  // namespace ripkit
