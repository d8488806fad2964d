"""What real folders hold beside game files, and what a run has to say about it."""
import json
import os
import resource
import shutil
import struct
import unittest

from harness import SAMPLES, Case, joe, posix_only, unsanitized

CAR = "in/cars/Comet/Comet.car"


class Neighbours(Case):
    def test_the_metadata_files_of_macos_are_foreign(self):
        self.put_samples("vdrift")
        metadata = b"\0\5\x16\7\0\2\0\0Mac OS X        ".ljust(4096, b"\0")
        self.put({f"in/cars/Comet/{name}": metadata for name in ("._Comet.car", "._body.joe", "skins/._red.png")})
        self.ripkit("convert", "in/cars", "--variant", "all", "--strict")
        self.assertEqual(self.names(), ["Comet/Comet.car.default.glb", "Comet/Comet.car.green.glb"])

    def test_text_that_starts_with_a_magic_is_foreign(self):
        magics = "DBPF", "BIGF", "BIG4", "SHPI", "FNTF", "Yaz0", "HSEM", "MOEG", "IDP2", "JPK01.00", "wwww", "karT"
        self.put({f"in/{magic}.dic": f"{magic}\r\nis a word, and so is this\r\n" for magic in magics} | {"in/a.joe": joe()})
        self.put({"in/table.csv": "BIGF,1,2,3"})
        self.assertEqual(self.report("convert", "in")["summary"]["skipped"], len(magics) + 1)

    def test_variants_whose_names_clash_or_are_long(self):
        self.put_samples("vdrift")
        skin = self.read("in/cars/Comet/skins/green.png")
        self.put({f"in/cars/Comet/skins/{name}.png": skin for name in ("a b", "a_b", "a#b", "x" * 90 + "1", "x" * 90 + "2")})
        long_car = (self.home / CAR).rename(self.home / f"in/cars/Comet/{'c' * 190}.car")
        self.ripkit("convert", long_car.relative_to(self.home), "--variant", "all")
        self.assertEqual(len(os.listdir(self.home / "out")), 7)

    def test_a_model_without_any_of_its_geometry_fails_with_one_message(self):
        self.put({"a_scene.zscene": (SAMPLES / "oot/shrine_scene.zscene").read_bytes()})
        (message,) = self.report("convert", "a_scene.zscene", code=1)["inputs"][0]["messages"]
        self.assertEqual((message["level"], message["code"], self.names()), ("error", "missing-companion", []))
        self.assertIn("a_room_0.zmap", message["text"])

    def test_a_file_counts_as_named_before_or_after_its_folder(self):
        self.put({"in/penguin.bin": (SAMPLES / "oot/penguin.zobj").read_bytes()})
        self.ripkit("convert", "in", code=1)
        for words in ["in", "in/penguin.bin"], ["in/penguin.bin", "in"]:
            self.assertEqual([item["format"] for item in self.report("convert", *words)["inputs"]], ["oot-object"])

    def test_an_option_that_had_no_effect_is_named(self):
        self.put({"a.joe": joe()})
        for words in ["--paint", "ff0000"], ["--mips"], ["--with", "sky"], ["--no-baked-light"], ["--size", "64"]:
            (note,) = self.report("convert", "a.joe", *words)["notes"]
            self.assertRegex(note, f"^{words[0]}.* had no effect")
        self.assertIn("--scale had no effect", self.ripkit("convert", SAMPLES / "fsh", "--scale", "2").said)
        self.assertEqual(self.report("convert", SAMPLES / "oot", "--with", "collision", "--scale", "2")["notes"], [])


@posix_only
class Links(Case):
    def test_a_tree_of_links_converts_as_the_tree_does(self):
        self.put_samples("vdrift")
        shutil.copytree(self.home / "in", self.home / "farm", copy_function=os.symlink)
        self.ripkit("convert", "in", "-o", "plain")
        self.ripkit("convert", "farm", "--strict")
        self.assertTrue(self.tree() == self.tree("plain"))

    def test_a_companion_that_leads_elsewhere_is_called_a_link(self):
        self.put_samples("vdrift")
        (self.home / "store").mkdir()
        tire = self.home / "in/carparts/tire.png"
        tire.symlink_to(tire.rename(self.home / "store/1234"))
        said = self.ripkit("convert", CAR).said
        self.assertRegex(said, "tire.png.* is a link to .*store/1234")
        self.assertNotIn("not found", said)
        self.ripkit("convert", CAR, "--search", "store", "--strict")
        (self.home / "store/1234").unlink()
        self.assertRegex(self.ripkit("convert", CAR).said, "tire.png.* is a link that leads nowhere")

    def test_an_archive_that_leads_elsewhere_is_called_a_link(self):
        self.put_samples("vdrift")
        (self.home / "store").mkdir()
        pack = self.home / "in/tracks/pinewood/objects/objects.jpk"
        pack.symlink_to(pack.rename(self.home / "store/1234"))
        track = "in/tracks/pinewood/track.txt"
        self.assertRegex(self.ripkit("convert", track, code=1).said, "objects.jpk.* is a link to .*store/1234")
        self.ripkit("convert", track, "--search", "store", "--strict")

    def test_a_dangling_link_is_counted(self):
        self.put({"in/a.joe": joe()})
        for name in "lost.fsh", "lost.txt":
            (self.home / "in" / name).symlink_to("nowhere")
        self.assertEqual([item["status"] for item in self.report("convert", "in")["inputs"]], ["ok", "warning", "skipped"])
        self.assertIn("leads nowhere", self.ripkit("convert", "in", "--strict", code=1).said)


@posix_only
class Resources(Case):
    def test_closed_streams_get_no_file_and_stay_unwritable(self):
        self.put({f"in/{number}.joe": joe(number + 1) for number in range(300)})
        self.ripkit("convert", "in", "-o", "clean", "-q")
        self.ripkit("convert", "in", "-j", 8, preexec_fn=lambda: os.closerange(0, 3))
        self.assertTrue(self.tree() == self.tree("clean"))
        self.ripkit("dump", "in", preexec_fn=lambda: os.close(1), code=1)

    def test_extract_copies_a_member_of_any_size(self):
        size = 513 << 20
        self.put({"a.big": b"BIGF" + struct.pack(">5I", 0, 1, 34, 40, size) + b"movie.vp6\0"})
        with open(self.home / "a.big", "r+b") as archive:
            archive.seek(40 + size - 3)
            archive.write(b"end")
        self.ripkit("extract", "a.big")
        with open(self.home / "out/a_big/movie.vp6", "rb") as member:
            member.seek(size - 4)
            self.assertEqual(member.read(), b"\0end")

    @unsanitized
    def test_dump_needs_no_memory_for_what_it_has_printed(self):
        count = 20_000
        image = b"SHPI" + struct.pack("<II", 44, 1) + b"GIMXname" + struct.pack("<II6HI", 24, 0x7D, 1, 1, 0, 0, 0, 0, 0)
        index = b"".join(struct.pack("<5I", 0x7AB50E44, 1, number, 96 + 44 * number, 44) for number in range(count))
        header = struct.pack("<4sII20x4I", b"DBPF", 1, 0, 7, count, 96 + 44 * count, len(index)).ljust(96, b"\0")
        self.put({"a.dat": header + image * count + index})
        run = self.ripkit("dump", "a.dat", "--json", "--verbose", "-j", 1,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (120 << 20, 120 << 20)))
        self.assertEqual(len(json.loads(run.stdout)["inputs"][0]["contents"]["children"]), count)


if __name__ == "__main__":
    unittest.main()
