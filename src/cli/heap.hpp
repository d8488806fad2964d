#pragma once

namespace ripkit::cli {

/// Page faults on fresh memory cost more than encoding an image. So glibc's heaps are told to keep what is freed, and
/// get large pages. Only speed depends on it, and failures are ignored.
void tune_heap();

}  // namespace ripkit::cli
