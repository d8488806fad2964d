"""Past each kind of limit, the refusal names it and needs no more than 2 GB of address space."""
import os
import re
import struct
import subprocess
import unittest
import zlib

from harness import ROOT, Case, command, joe, pack, posix_only, unsanitized

MIB = 1 << 20


def png(width, height):
    """With a sound header and sound checksums, but no pixels."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT", b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def dds(width, height):
    return struct.pack("<4s4I56xII4s40x", b"DDS ", 124, 0x1007, height, width, 32, 4, b"DXT1") + bytes(64)


def big(count, data):
    """A BIG archive whose entries all name the same bytes."""
    start = 16 + count * 10
    return struct.pack(">4sIII", b"BIGF", start + len(data), count, start) + struct.pack(
        ">II2s", start, len(data), b"a") * count + data


def yaz0(data):
    groups = (b"\xff" + data[at:at + 8] for at in range(0, len(data), 8))
    return struct.pack(">4sI8x", b"Yaz0", len(data)) + b"".join(groups)


def room(*commands):
    """An Ocarina of Time room whose one display list starts at 0x03000028."""
    words = (0x0A000000, 0x03000010, 0x14000000, 0, 0x00010000, 0x03000020, 0x03000028, 0, 0x03000028, 0, *commands)
    return struct.pack(f">{len(words)}I", *words)


def track(count, mesh):
    """`count` objects of one mesh, each with a material of its own."""
    objects = "".join(f"a.joe {i}.png 1 0 0 0 1 0 0 1 1 1 1 0 0 0 1\n" for i in range(count))
    return {"t/objects/list.txt": "17\n" + objects, "t/objects/a.joe": mesh}


def nested(wrap, data, depth):
    for _ in range(depth):
        data = wrap(data)
    return data


class Manual(unittest.TestCase):
    def test_every_limit_is_described(self):
        names = set(re.findall(r"constexpr \S+ (\w+) =", "".join(header.read_text() for header in (ROOT / "include/ripkit/limits.hpp", *ROOT.glob("include/ripkit/families/*")))))
        self.assertEqual(names - set(re.findall(r"`(\w+)`", (ROOT / "docs/limits.md").read_text())), {"mebibyte"})


@posix_only
@unsanitized
class Limits(Case):
    def refusal(self, name, code=1, cap=2 * 10**9):
        import resource
        run = self.ripkit("convert", name, "-j", 2, code=code,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
        return run.said

    def assert_refused(self, files, message):
        self.put(files)
        self.assertIn(message, self.refusal(next(iter(files))))

    def test_file(self):
        self.put({"a.joe": joe()})
        os.truncate(self.home / "a.joe", 3000 * MIB)
        self.assertIn("bytes in one file is past the limit of 536870912", self.refusal("a.joe"))

    def test_text(self):
        self.assert_refused({"a.car": "[body]\n[wheel.fl]\n" + "\n" * 32 * MIB},
                            "bytes of text is past the limit of 33554432")

    def test_image_side(self):
        self.assert_refused({"a.dds": dds(16385, 1)}, "16385 pixels on one side of an image is past the limit of 16384")

    def test_image_pixels(self):
        self.assert_refused({"a.dds": dds(16384, 16384)}, "pixels in one image is past the limit of 67108864")

    def test_a_texture_past_the_limit_is_left_out(self):
        self.put({**track(1, joe()), "t/objects/0.png": png(16384, 16384)})
        self.assertIn("pixels in one image is past the limit of 67108864", self.refusal("t/objects/list.txt", code=0))

    def test_unpacked_size(self):
        for name, header in {"a.qfs": b"\x90\xfb\xf0\0\0\0", "a.yaz0": b"Yaz0\xf0\0\0\0"}.items():
            self.assert_refused({name: header + bytes(64)}, "bytes unpacked is past the limit of 536870912")

    def test_nested_containers(self):
        self.assert_refused({"a.viv": nested(lambda data: big(1, data), joe(), 17)},
                            "17 containers, one inside another, is past the limit of 16")

    def test_nested_compression(self):
        self.assert_refused({"a.yaz0": nested(yaz0, joe(), 17)}, "17 layers of compression is past the limit of 16")

    def test_members(self):
        self.assert_refused({"a.viv": big(1_000_001, b"")}, "is past the limit of 1000000")

    def test_name_of_a_container(self):
        self.assert_refused({"a.jpk": pack([("a" * 4097, big(1, joe()))])},
                            "4097 bytes in the name of a container is past the limit of 4096")

    def test_deep_folders_become_part_of_the_name(self):
        self.put({"a.jpk": pack([("a/" * 100_000 + "b.txt", b"text")])})
        self.ripkit("extract", "a.jpk")
        [name] = self.names()
        self.assertRegex(name, r"^a_jpk/(a/){15}a_a_[^/]*_b\.txt$")

    def test_entries_that_overlap(self):
        self.assert_refused({"a.viv": big(1000, bytes(MIB))}, "bytes in entries that overlap is past the limit of")
        mesh, count = joe(triangles=32000), 20000
        table = struct.pack("<II8s", 16 + count * 16, len(mesh), b"a.joe") * count
        self.assert_refused({"a.jpk": struct.pack("<8sII", b"JPK01.00", count, 8) + table + mesh},
                            "bytes in entries that overlap is past the limit of")

    def test_reference_depth(self):
        self.assert_refused({"a.car": "include a.car\n"}, "refer to one another (a loop?) is past the limit of 16")

    def test_references(self):
        self.assert_refused({"a.car": "include b\n" * 100_001, "b": ""}, "references is past the limit of 100000")

    def test_references_that_multiply(self):
        files = {f"{level}": "".join(f"{i} = &{level + 1}\n" for i in range(20)) for level in range(8)}
        self.assert_refused({"a.car": "include 0\n", **files, "8": "a = 1\n"}, "is past the limit of")

    def test_display_list_work(self):
        self.assert_refused({"a_room_0.zmap": room(0xDE010000, 0x03000028)}, "loop or multiply, and pass the limit of")

    def test_display_list_depth(self):
        self.assert_refused({"a_room_0.zmap": room(0xDE000000, 0x03000028)}, "past the limit of 18 deep")

    def test_instances(self):
        self.assert_refused(track(20000, joe(triangles=32000)), "indices in all instances is past the limit of 150000000")

    def test_primitives(self):
        self.assert_refused({"a.jpk": pack([("a.joe", joe())] * 200_001)}, "200001 primitives is past the limit of 200000")

    def test_running_out_of_memory_is_an_error(self):
        self.put({"a.jpk": pack([("a.joe", joe())] * 190_000)})
        for megabytes in (130, 200, 280):
            self.assertIn("out of memory", self.refusal("a.jpk", cap=megabytes * MIB))

    def test_a_small_job_fits_under_any_cap_on_addresses(self):
        import resource

        for cap in range(100 * MIB, 400 * MIB, 6 * MIB):
            self.ripkit("convert", ROOT / "samples", "--dry-run", "-j", 4,
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))

    def test_a_run_makes_do_with_the_threads_that_it_can_get(self):
        import resource

        def with_room_for_few_stacks():
            resource.setrlimit(resource.RLIMIT_STACK, (1024 * MIB, resource.RLIM_INFINITY))
            resource.setrlimit(resource.RLIMIT_AS, (2800 * MIB, 2800 * MIB))

        self.put({f"in/{i}.joe": joe() for i in range(64)})
        self.ripkit("convert", "in", "-j", 64, preexec_fn=with_room_for_few_stacks)
        self.assertEqual(len(self.names()), 64)

    def test_compressed_inputs_wait_for_memory(self):
        # A literal, and then 200,000 copies of 1,028 bytes: 206 MB from 0.8.
        stream = b"\x90\xfb" + struct.pack(">I", 4 + 200_000 * 1028) + b"\xe0abcd" + b"\xcc\0\0\xff" * 200_000 + b"\xfc"
        self.put({f"in/{i}.bin": stream for i in range(12)})
        for verb in ("dump", "extract"):
            words = command(verb, "in", "-j", 12, *(["--dry-run"] if verb == "extract" else []))
            with subprocess.Popen(words, cwd=self.home, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
                peak_kilobytes = os.wait4(run.pid, 0)[2].ru_maxrss
            self.assertGreater(peak_kilobytes, 200_000)
            self.assertLess(peak_kilobytes, 600_000)

    def test_coordinates(self):
        self.put({"a.jpk": pack([("a.joe", joe(size=1e8))])})
        self.assertIn("past the limit of 1e+09 m", self.ripkit("convert", "a.jpk", "--scale", 100, code=1).said)


if __name__ == "__main__":
    unittest.main()
