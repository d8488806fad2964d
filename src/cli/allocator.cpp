// jemalloc's settings, where the programs are linked with it. Page faults on fresh memory cost more than encoding an
// image, so it takes huge pages, and keeps freed blocks of up to 32 MiB for reuse.
extern "C" {
const char* malloc_conf = "thp:always,oversize_threshold:33554432";
}
