"""`--to dds`, `--mips` and `pack` for DDS and XBT."""
import random
import struct
import unittest

from harness import SAMPLES, Case, png

RED, BLUE = bytes([255, 0, 0, 255]), bytes([0, 0, 255, 255])
BLUE_BLOCK = struct.pack("<HHI", 0x001F, 0, 0)
BGRA = (0x41, b"", 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)


def dds(side, levels, code=b"DXT1", masks=None, cube=False):
    """A cube map takes the levels of one face after another's. `code` may be a DXGI number."""
    count = len(levels) // (6 if cube else 1)
    extension = b"" if isinstance(code, bytes) else struct.pack("<5I", code, 3, 0, 1, 0)
    pixel_format = struct.pack("<I4s5I", *(masks or (4, b"DX10" if extension else code, 0, 0, 0, 0, 0)))
    return (struct.pack("<4s7I44xI", b"DDS ", 124, 0x21007, side, side, 0, 0, count, 32) + pixel_format
            + struct.pack("<2I12x", 0x1000, 0xFE00 * cube) + extension + b"".join(levels))


def xbt(inner, companion=b"", version=112):
    return struct.pack("<4sII20x32s", b"TBX\0", version, 64, companion) + inner


def blue_levels(side):
    return [BLUE_BLOCK * max((side >> level) // 4, 1) ** 2 for level in range(side.bit_length())]


def noise(*sizes):
    return [random.Random(size + i).randbytes(size) for i, size in enumerate(sizes)]


def square(side, color):
    """`color` gives the RGBA bytes at x and y."""
    return png([[color(x, y) for x in range(side)] for y in range(side)])


def size_and_levels(file):
    height, width, levels = struct.unpack_from("<II8xI", file, 12)
    return width, height, levels


class ToDds(Case):
    def test_the_levels_of_companions_are_joined(self):
        top, *rest = noise(32, 8, 8, 8)
        self.put({"in/a.xbt": xbt(dds(4, rest), b"a_mip0.xbt"), "in/a_mip0.xbt": xbt(dds(8, [top]))})
        self.ripkit("convert", "in", "-o", "out", "--to", "dds")
        self.assertEqual(self.names(), ["a.xbt.dds"])
        file = self.read("out/a.xbt.dds")
        self.assertEqual((size_and_levels(file), file[84:88], file[128:]), ((8, 8, 4), b"DXT1", top + b"".join(rest)))
        self.ripkit("convert", "in/a.xbt", "-o", "one.dds")
        self.assertEqual(self.read("one.dds"), file)

    def test_mips_lie_beside_the_top_level(self):
        levels = noise(32, 8, 8)
        self.put({"in/a.dds": dds(8, levels), "in/b.dds": dds(2, noise(*[8] * 12), cube=True)})
        self.ripkit("convert", "in/a.dds", "-o", "out", "--mips")
        self.assertEqual(self.names(), ["a.dds.mip1.png", "a.dds.mip2.png", "a.dds.png"])
        self.ripkit("convert", "in", "-o", "blocks", "--mips", "--to", "dds")
        file = self.read("blocks/a.dds.mip1.dds")
        self.assertEqual((size_and_levels(file), file[128:]), ((4, 4, 2), levels[1] + levels[2]))
        self.assertEqual(self.read("blocks/b_dds/negx.mip1.dds")[112:], bytes(16) + noise(*[8] * 12)[3])

    def test_a_models_textures_have_mips_too(self):
        self.ripkit("convert", SAMPLES / "xbg/far-cry-4/graphics/robot/robot.xbg", "-o", "out", "--to", "png", "--mips")
        self.assertIn("robot_xbg/chest.mip1.png", self.names())

    def test_other_pixels_come_uncompressed(self):
        header = struct.pack("<11I", 41, 1, 1, 1, 2, 2, 2, 1, 1, 0, 0)
        self.put({"a.ddt": header + struct.pack("<II", 0, 1024) + bytes([1, 2, 3, 4]) * 256 + b"\7"})
        self.ripkit("convert", "a.ddt", "-o", "a.dds")
        file = self.read("a.dds")
        self.assertEqual((file[80:108], file[128:]), (struct.pack("<I4s5I", *BGRA), bytes([1, 2, 3, 4])))

    def test_a_juiced_texture_gives_its_blocks_but_takes_no_edit(self):
        blocks = b"".join(noise(16, 16))
        self.put({"a.ddt": struct.pack("<4s10I", b"DXT4", 4, 4, 2, 2, 2, 2, 1, 1, 0, 0) + blocks + bytes(5),
                  "work/a.ddt.png": square(4, lambda x, y: RED)})
        self.ripkit("convert", "a.ddt", "-o", "a.dds")
        self.assertEqual((self.read("a.dds")[84:88], self.read("a.dds")[128:]), (b"DXT4", blocks))
        self.assertIn("cannot be put back", self.ripkit("pack", "a.ddt", "--from", "work", code=1).said)

    def test_what_is_not_decoded_passes_through(self):
        inner = dds(4, noise(16), 95)
        self.put({"a.xbt": xbt(inner)})
        self.ripkit("convert", "a.xbt", "-o", "out", "--to", "dds")
        self.assertEqual(self.tree(), {"a.xbt.dds": inner})

    def test_skip_existing_keeps_only_a_whole_file(self):
        self.put({"in/a.dds": dds(8, blue_levels(8)), "in/b.dds": dds(8, blue_levels(8))})
        self.ripkit("convert", "in", "-o", "out", "--to", "dds")
        whole = self.read("out/a.dds.dds")
        self.put({"out/a.dds.dds": whole[:-1] + b"!", "out/b.dds.dds": whole[:-1]})
        self.ripkit("convert", "in", "-o", "out", "--to", "dds", "--skip-existing")
        self.assertEqual((self.read("out/a.dds.dds"), self.read("out/b.dds.dds")), (whole[:-1] + b"!", whole))


class Pack(Case):
    def pack(self, files, *words, code=0):
        self.put(files)
        return self.ripkit("pack", "in", "--from", "work", "-o", "out", *words, code=code).said

    def test_what_convert_wrote_is_no_edit(self):
        self.put_samples("xbg")
        for target in ("png", "dds"):
            self.ripkit("convert", "in", "-o", "work", "--to", target, "--mips")
        self.pack({}, "--mips")
        self.assertEqual(self.names(), [])

    def test_only_the_touched_blocks_of_each_file_change(self):
        levels = blue_levels(16)
        main, top = xbt(dds(8, levels[1:]), b"a_mip0.xbt"), xbt(dds(16, levels))
        self.pack({"in/a.xbt": main, "in/a_mip0.xbt": top,
                   "work/a.xbt.png": square(16, lambda x, y: RED if x >= 12 and y < 4 else BLUE)})
        new_main, new_top = self.read("out/a.xbt"), self.read("out/a_mip0.xbt")
        self.assertEqual((new_main[:192], new_top[:192], len(new_top)), (main[:192], top[:192], len(top)))
        changed = [i for i in range(23) if new_top[192 + 8 * i:200 + 8 * i] != BLUE_BLOCK]
        self.assertEqual(changed, [3, 17, 20, 21, 22])
        self.assertEqual(new_main[192:], new_top[192 + 128:])

    def test_a_face_and_its_levels_take_exact_pixels(self):
        levels = [bytes([0, 0, 0, 255]) * count for count in (4, 1)] * 6
        self.pack({"in/a.dds": dds(2, levels, masks=BGRA, cube=True),
                   "work/a_dds/negx.png": square(2, lambda x, y: bytes([200 * x * y, 0, 0, 255]))})
        levels[2:4] = levels[0][:12] + bytes([0, 0, 200, 255]), bytes([0, 0, 50, 255])
        self.assertEqual(self.tree(), {"a.dds": dds(2, levels, masks=BGRA, cube=True)})

    def test_an_edited_level_goes_over_the_rebuilt_one(self):
        black = bytes([0, 0, 0, 255])
        self.pack({"in/a.dds": dds(4, [black * 16, black * 4, black], masks=BGRA),
                   "work/a.dds.png": square(4, lambda x, y: RED),
                   "work/a.dds.mip1.png": square(2, lambda x, y: BLUE if x else black)}, "--mips")
        self.assertEqual(self.read("out/a.dds")[128:], BLUE * 16 + (BLUE + RED) * 2 + bytes([128, 0, 128, 255]))

    def test_a_dds_of_the_same_format_goes_in_as_it_is(self):
        old, new = [b"\x40" + bytes(15)] * 3, [b"\x40" + level for level in noise(15, 15, 15)]
        for levels in (new, old[:1] + new[1:]):
            self.pack({"in/a.xbt": xbt(dds(4, old, 99)), "work/a.xbt.dds": dds(4, levels, 98)})
            self.assertEqual(self.read("out/a.xbt"), xbt(dds(4, levels, 99)))

    def test_the_levels_that_a_dds_lacks_are_rebuilt(self):
        red = struct.pack("<HHI", 0xF800, 0x1234, 0)
        self.pack({"in/a.dds": dds(4, blue_levels(4)), "work/a.dds.dds": dds(4, [red])})
        self.assertEqual(self.read("out/a.dds")[128:136], red)
        self.put({"red.dds": dds(1, [red])})
        self.ripkit("convert", "out/a.dds", "red.dds", "-o", "seen", "--mips")
        self.assertEqual(self.read("seen/out/a.dds.mip2.png"), self.read("seen/red.dds.png"))

    def test_a_dds_of_another_format_counts_as_pixels(self):
        self.pack({"in/a.dds": dds(1, [RED], masks=BGRA), "work/a.dds.dds": dds(1, [struct.pack("<HHI", 0x7E0, 0, 0)])})
        self.assertEqual(self.tree(), {"a.dds": dds(1, [bytes([0, 255, 0, 255])], masks=BGRA)})

    def test_a_loose_dds_may_change_its_size(self):
        self.pack({"in/a.dds": dds(2, [RED * 4, RED], masks=BGRA), "work/a.dds.png": square(4, lambda x, y: RED)})
        file = self.read("out/a.dds")
        self.assertEqual((size_and_levels(file), file[128:]), ((4, 4, 3), BLUE * 21))

    def test_what_cannot_be_done_is_refused_by_name(self):
        bc7 = xbt(dds(4, [b"\x40" + bytes(15)] * 3, 98))
        for original, edit, reason in [
            (bc7, square(4, lambda x, y: RED), "BC7 pixels (DXGI 98); take the original out with --to dds"),
            (bc7, dds(4, [b"\x40" + bytes([255] * 15)], 98), "with all its mip levels"),
            (xbt(dds(4, noise(16), b"DXT2")), square(4, lambda x, y: RED), "premultiplied"),
            (xbt(dds(4, noise(8), b"BC4S")), square(4, lambda x, y: RED), "signed"),
            (xbt(dds(4, blue_levels(4))), square(8, lambda x, y: RED), "is 8 x 8, but must stay 4 x 4"),
            (dds(4, blue_levels(4)), square(6, lambda x, y: RED), "multiples of 4"),
        ]:
            with self.subTest(reason):
                self.assertIn(reason, self.pack({"in/a.xbt": original, "work/a.xbt.png": edit}, code=1))
                self.assertEqual(self.names(), [])

    def test_losses_get_a_warning(self):
        said = self.pack({"in/a.xbt": xbt(dds(4, blue_levels(4)), b"a_mip0.xbt"),
                          "in/b_mip0.xbt": xbt(dds(4, [BLUE_BLOCK])),
                          "work/a.xbt.png": square(4, lambda x, y: bytes([255, 0, 0, 200])),
                          "work/b_mip0.xbt.png": square(4, lambda x, y: RED)})
        for words in ("partial transparency is lost", "a_mip0.xbt would give", "b.xbt keeps the old picture"):
            self.assertIn(words, said)


if __name__ == "__main__":
    unittest.main()
