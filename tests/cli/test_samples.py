import struct
import subprocess
import unittest
import zlib

from harness import PROGRAMS, SAMPLES, Case, posix_only


def content_of(file):
    """A PNG's chunks with the pixels inflated, because deflate's bytes depend on the library and the processor."""
    if not file.startswith(b"\x89PNG"):
        return file
    chunks, at = {}, 8
    while at < len(file):
        size, kind = struct.unpack_from(">I4s", file, at)
        chunks[kind] = chunks.get(kind, b"") + file[at + 8:at + 8 + size]
        at += size + 12
    return chunks | {b"IDAT": zlib.decompress(chunks[b"IDAT"])}


class Samples(Case):
    def test_every_family_converts(self):
        for family in (path for path in SAMPLES.iterdir() if path.is_dir()):
            report = self.report("convert", family, "--strict", "--allow", "unconfirmed")
            self.assertTrue(any(item["outputs"] for item in report["inputs"]), family)

    @posix_only
    def test_are_what_the_builders_make(self):
        subprocess.run([PROGRAMS / "make-files", "samples", self.home / "made"], check=True)
        made, committed = ({name: content_of(file) for name, file in self.tree(top).items()} for top in ("made", SAMPLES))
        self.assertEqual([name for name in made | committed if made.get(name) != committed.get(name)], ["README.md"])


if __name__ == "__main__":
    unittest.main()
