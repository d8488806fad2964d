#pragma once

#include "io/content.hpp"

// Standard input and output as files of bytes.
namespace ripkit {

/// Stands for either in the place of a path.
inline constexpr std::string_view standard_stream = "-";

/// All of it. Throws if that is past the limit for one file.
Blob read_standard_input();
/// Throws if not all of it arrives, as when the reader has closed the pipe.
void write_standard_output(const Content& content);

}  // namespace ripkit
