#pragma once

#include "builders/writer.hpp"
#include "ripkit/source.hpp"

namespace ripkit::test {

/// The neighbours of one file of a tree in memory.
class MemoryCompanions final : public Companions {
 public:
  MemoryCompanions(const build::Files& files, std::string_view input);

  Source open(const std::string& path) const;

  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override;
  std::vector<std::string> list(std::string_view folder) const override;
  std::string folder_name(std::string_view folder) const override;
  std::string describe(const SearchPath& folders) const override;

 private:
  std::string resolve(std::string_view folder, std::string_view name) const;

  const build::Files& files_;
  std::string home_;
};

}  // namespace ripkit::test
