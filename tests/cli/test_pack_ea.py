"""`pack` on EA's shape archives, the TGAs of cars, and whole PNG files."""
import struct
import unittest

from harness import Case, png, png_size

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def strip(row, **options):
    return png([row], **options)


def record(kind, width, payload, height=1):
    return struct.pack("<IHH8x", kind, width, height) + bytes(payload)


def bgra(*colors):
    return record(0x7D, len(colors), [value for r, g, b, a in colors for value in (b, g, r, a)])


def shapes(*entries):
    """Of (name, record) pairs. An entry without a record points at the first."""
    start = 16 + 8 * len(entries)
    directory, records = b"", b""
    for name, data in entries:
        directory += struct.pack("<4sI", name.encode(), start + len(records) if data else start)
        records += data or b""
    return struct.pack("<4sII4s", b"SHPI", start + len(records), len(entries), b"GIMX") + directory + records


def package(member):
    """A SimCity 4 package."""
    header = struct.pack("<4sI24x4I48x", b"DBPF", 1, 7, 1, 96 + len(member), 20)
    return header + member + struct.pack("<5I", 0x856DDBAC, 1, 2, 96, len(member))


class PackShapes(Case):
    def pack(self, original, edits, *words, code=0):
        self.put({"a.fsh": original} | {f"work/a_fsh/{name}": data for name, data in edits.items()})
        return self.ripkit("pack", "a.fsh", "--from", "work", *words, code=code)

    def test_pictures_as_they_were_converted_are_no_edit(self):
        self.put_samples("fsh")
        self.ripkit("convert", "in", "--to", "png", "--mips", "-o", "work")
        self.ripkit("pack", "in", "--mips", "--from", "work")
        self.assertEqual(self.names("packed"), [])

    def test_only_the_edited_picture_changes(self):
        self.pack(shapes(("one", bgra(RED, RED)), ("two", bgra(GREEN))),
                  {"000_one.png": strip([RED, BLUE]), "001_two.png": strip([GREEN], depth=16)}, "--strict")
        self.assertEqual(self.tree("packed"), {"a.fsh": shapes(("one", bgra(RED, BLUE)), ("two", bgra(GREEN)))})

    def test_several_pictures_get_new_sizes(self):
        self.pack(shapes(("one", bgra(RED)), ("two", bgra(RED, RED, RED)), ("end", bgra(BLUE))),
                  {"000_one.png": strip([GREEN] * 4), "001_two.png": strip([BLUE])})
        self.assertEqual(self.read("packed/a.fsh"),
                         shapes(("one", bgra(*[GREEN] * 4)), ("two", bgra(BLUE)), ("end", bgra(BLUE))))

    def test_a_shared_palette_gives_the_nearest_colour(self):
        palette = ("!pal", record(0x24, 2, [255, 0, 0, 0, 0, 255]))
        run = self.pack(shapes(("one", record(0x7B, 1, [0])), palette), {"000_one.png": strip([(0, 9, 200, 255)])})
        self.assertIn("000_one.png: its palette is shared", run.said)
        self.assertEqual(self.read("packed/a.fsh"), shapes(("one", record(0x7B, 1, [1])), palette))

    def test_a_palette_from_another_file_and_a_colour_key(self):
        self.put({"table.pal": bytes(value for index in range(256) for value in (index, 0, 0))})
        self.pack(shapes(("one", record(0x7B, 2, [0, 0]))), {"000_one.png": strip([CLEAR, RED])},
                  "--palette", "table.pal", "--color-key", "7")
        self.assertEqual(self.tree("packed"), {"a.fsh": shapes(("one", record(0x7B, 2, [7, 255])))})

    def test_entries_that_share_a_record_are_one_picture(self):
        original = shapes(("one", bgra(RED)), ("two", None))
        run = self.pack(original, {"000_one.png": strip([BLUE]), "001_two.png": strip([GREEN])}, code=1)
        self.assertIn("different edits of one stored picture", run.said)
        self.assertEqual(self.names("packed"), [])
        self.pack(original, {"000_one.png": strip([RED])})
        self.assertEqual(self.read("packed/a.fsh"), shapes(("one", bgra(GREEN)), ("two", None)))

    def test_mip_levels_come_out_and_go_in_through_dds(self):
        def archive(small):
            header = struct.pack("<IHH6xH", 0x7F, 2, 1, 1 << 12)
            return shapes(("one", header + bytes([1, 2, 3, 4, 5, 6, *small])))
        self.put({"a.fsh": archive([7, 8, 9])})
        self.ripkit("convert", "a.fsh", "--to", "dds", "-o", "out")
        dds = self.read("out/a_fsh/000_one.dds")
        self.assertEqual(list(dds[128:]), [1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255])
        self.pack(archive([7, 8, 9]), {"000_one.dds": dds[:-4] + bytes([20, 30, 40, 255])})
        self.assertEqual(self.read("packed/a.fsh"), archive([20, 30, 40]))

    def test_a_type_that_is_not_written_fails_the_file(self):
        run = self.pack(shapes(("one", record(0x6D, 1, [0, 0]))), {"000_one.png": strip([RED])}, code=1)
        self.assertIn("000_one.png: image type 6D (ARGB4444) is not written", run.said)
        self.assertEqual(self.names("packed"), [])


class PackTga(Case):
    def setUp(self):
        super().setUp()
        self.put_samples("nfs-cars")
        [self.car, *_] = (name for name in self.names("in") if name.endswith(".viv"))
        self.ripkit("extract", f"in/{self.car}", "-o", "parts")
        members = {name.split("/")[-1]: data for name, data in self.tree("parts").items()}
        self.put({"car/car.fce": members["car.fce"]})

    def pack(self, tga, edit, code=0):
        self.put({"car/car00.tga": tga, "work/car_fce/car00.png": edit})
        return self.ripkit("pack", "car/car.fce", "--from", "work", code=code)

    @staticmethod
    def tga(pixels, depth=32):
        return struct.pack("<3B9xHHBB", 2, 0, 2, 2, 1, depth, 8) + b"id" + bytes(pixels) + b"footer"

    def test_a_cars_texture_is_edited_in_place(self):
        self.pack(self.tga([1, 2, 3, 0, 4, 5, 6, 224]), strip([CLEAR, (7, 8, 9, 117)]))
        self.assertEqual(self.tree("packed"), {"car00.tga": self.tga([1, 2, 3, 0, 9, 8, 7, 117])})

    def test_other_depths_and_sizes_are_refused(self):
        self.assertIn("with 24 bits is not written", self.pack(self.tga(6, depth=24), strip([RED, RED]), code=1).said)
        self.assertIn("must stay 2 x 1", self.pack(self.tga(8), strip([RED]), code=1).said)


class PackPng(Case):
    def packed_member(self, edit):
        self.put({"a.dat": package(strip([RED]))})
        self.ripkit("convert", "a.dat", "-o", "work")
        [name] = self.names("work")
        self.put({f"work/{name}": edit})
        self.ripkit("pack", "a.dat", "--from", "work")
        self.ripkit("extract", "packed/a.dat", "-o", "out")
        [member] = self.tree().values()
        return member

    def test_a_plain_png_goes_in_as_it_was_saved(self):
        edit = strip([BLUE, CLEAR], note=b"mine")
        self.assertEqual(self.packed_member(edit), edit)

    def test_any_other_is_encoded_anew(self):
        member = self.packed_member(strip([BLUE, GREEN], depth=16))
        self.assertEqual((png_size(member), member[24]), ((2, 1), 8))


if __name__ == "__main__":
    unittest.main()
