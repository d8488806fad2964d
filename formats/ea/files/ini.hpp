#pragma once

#include <map>

#include "ripkit/source.hpp"

// The INI text of Porsche Unleashed. Names of sections and keys are in lower case.
namespace ripkit::ea {

class IniSection {
 public:
  IniSection(std::string name, std::size_t line) : name_(std::move(name)), line_(line) {}

  const std::string& name() const { return name_; }
  std::size_t line() const { return line_; }
  void add(std::string key, std::string_view value, std::size_t line);

  // These give nothing if the key is absent. They throw, naming the line, if it has two different values.

  std::optional<std::string> text(const std::string& key) const;
  /// Also throws unless the value is a whole number from `least` to `most`.
  std::optional<int> number(const std::string& key, int least, int most) const;

 private:
  struct Assignment {
    std::string value;
    std::size_t line;
  };

  const Assignment* find(const std::string& key) const;

  std::string name_;
  std::size_t line_;
  std::multimap<std::string, Assignment> assignments_;
};

/// In the order of the file. Sections of one name are joined, and lines that assign nothing are skipped.
std::vector<IniSection> read_ini(const Source& source);

/// 12 for "style12" with the prefix "style".
std::optional<std::uint32_t> number_after(std::string_view prefix, std::string_view name);

}  // namespace ripkit::ea
