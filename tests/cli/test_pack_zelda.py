"""`pack` on the textures of Zelda scenes, rooms and objects."""
import struct
import unittest

from harness import Case, png, png_size

STONE = "work/shrine_scene_zscene/scene_000100_RGBA16.png"
RED = (255, 0, 0, 255)


def plain_png(width, height, color):
    return png([[color] * width] * height)


def yaz0(plain):
    groups = (b"\xFF" + plain[at:at + 8] for at in range(0, len(plain), 8))
    return struct.pack(">4sI8x", b"Yaz0", len(plain)) + b"".join(groups)


def spliced(data, offset, new):
    return data[:offset] + new + data[offset + len(new):]


class PackTextures(Case):
    def setUp(self):
        super().setUp()
        self.put_samples("oot")

    def convert(self, *words):
        self.ripkit("convert", *words, "--to", "png", "-o", "work")

    def fill(self, name, color):
        """Gives the number of pixels."""
        width, height = png_size(self.read(name))
        self.put({name: plain_png(width, height, color)})
        return width * height

    def test_no_edit_writes_nothing(self):
        self.convert("in")
        self.ripkit("pack", "in", "--from", "work", "--strict")
        self.assertEqual(self.names("packed"), [])

    def test_only_the_texels_of_the_edited_picture_change(self):
        self.convert("in")
        count = self.fill(STONE, RED)
        self.ripkit("pack", "in", "--from", "work", "--strict")
        scene = spliced(self.read("in/shrine_scene.zscene"), 0x100, b"\xF8\x01" * count)
        self.assertEqual(self.tree("packed"), {"shrine_scene.zscene": scene})

    def test_an_edit_made_through_a_room_goes_to_its_scene(self):
        self.convert("in/shrine_room_0.zmap")
        self.fill("work/" + self.names("work")[0], (9, 9, 9, 255))
        self.ripkit("pack", "in/shrine_room_0.zmap", "--from", "work", "--strict")
        self.assertEqual(self.names("packed"), ["shrine_scene.zscene"])

    def test_the_textures_of_an_object_go_back(self):
        self.convert("in/penguin.zobj")
        expected = self.read("in/penguin.zobj")
        for name in self.names("work"):
            expected = spliced(expected, int(name.split("_")[-2], 16), b"\xF8\x01" * self.fill("work/" + name, RED))
        self.ripkit("pack", "in/penguin.zobj", "--from", "work", "--strict")
        self.assertEqual(self.tree("packed"), {"penguin.zobj": expected})

    def test_two_textures_of_a_scene_may_become_the_same(self):
        self.convert("in")
        names = ["work/" + name for name in self.names("work") if "scene_" in name and "RGBA16" in name]
        twins = [name for name in names if png_size(self.read(name)) == png_size(self.read(STONE))]
        self.assertGreater(len(twins), 1)
        for name in twins:
            self.fill(name, RED)
        self.ripkit("pack", "in", "--from", "work", "--strict")
        self.assertEqual(self.names("packed"), ["shrine_scene.zscene"])

    def test_a_sky_keeps_to_its_half_of_the_palette(self):
        palette = b"\x00\x01" * 5 + b"\xF8\x01" + b"\x00\x01" * 122
        scene = self.read("in/shrine_scene.zscene")
        end = next(at for at in range(0, 256, 8) if scene[at] == 0x14)
        sky = next((at for at in range(0, end, 8) if scene[at] == 0x11), end)
        self.put({"in/skybox.tex": b"\x80" * 0xC000, "in/skybox.pal": palette,
                  "in/shrine_scene.zscene": spliced(scene, sky, b"\x11\0\0\0\x01\0\0\0" + b"\x14" * (sky == end))})
        self.convert("in", "--with", "sky")
        self.fill("work/shrine_scene_zscene/sky_1.png", (250, 9, 9, 255))
        run = self.ripkit("pack", "in", "--with", "sky", "--from", "work")
        self.assertIn("sky_1.png: other textures may use its palette", run.said)
        texels = spliced(b"\x80" * 0xC000, 0x2000, (b"\x85" * 125 + b"\x80" * 3) * 63)
        self.assertEqual(self.tree("packed"), {"skybox.tex": texels})

    def test_a_new_size_is_refused(self):
        self.convert("in")
        self.put({STONE: plain_png(3, 5, RED)})
        run = self.ripkit("pack", "in", "--from", "work", code=1)
        self.assertIn("scene_000100_RGBA16.png is 3x5, but the texture must stay", run.said)
        self.assertEqual(self.names("packed"), [])

    def test_a_companion_under_yaz0_is_refused_by_name(self):
        self.put({"in/shrine_scene.zscene": yaz0(self.read("in/shrine_scene.zscene"))})
        self.convert("in/shrine_room_0.zmap")
        self.fill("work/" + self.names("work")[0], RED)
        run = self.ripkit("pack", "in/shrine_room_0.zmap", "--from", "work", code=1)
        self.assertIn("shrine_scene.zscene is compressed as yaz0, which is not written", run.said)
        self.assertEqual(self.names("packed"), [])


if __name__ == "__main__":
    unittest.main()
