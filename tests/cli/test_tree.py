"""Archives are folders: members find their companions, and parts are set aside, at any depth."""
import io
import json
import re
import shutil
import struct
import subprocess
import unittest
import zipfile

from harness import SAMPLES, SANITIZED, Case, command, joe, posix_only, unsanitized


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def big(files):
    offset = 16 + sum(9 + len(name) for name in files)
    head = b"BIGF" + struct.pack(">3I", 0, len(files), offset)
    for name, content in files.items():
        head += struct.pack(">II", offset, len(content)) + name.replace("/", "\\").encode() + b"\0"
        offset += len(content)
    return head + b"".join(files.values())


def sample(family):
    return {path.relative_to(SAMPLES / family).as_posix(): path.read_bytes()
            for path in sorted((SAMPLES / family).rglob("*")) if path.is_file()}


def with_directory_field(archive, offset, value):
    """Changes a 16-bit field of the first entry of the central directory."""
    at = archive.index(b"PK\1\2") + offset
    return archive[:at] + struct.pack("<H", value) + archive[at + 2:]


class Folders(Case):
    def test_each_family_converts_alike_from_a_folder_a_zip_and_a_big_in_a_zip(self):
        families = sorted(path.name for path in SAMPLES.iterdir() if path.is_dir())
        for family in ["vdrift"] if SANITIZED else families:
            files = sample(family)
            self.put({f"{family}.zip": zipped(files), f"{family}2.zip": zipped({"a.big": big(files)})})
            self.ripkit("convert", SAMPLES / family, f"--output={family}")
            self.ripkit("convert", f"{family}.zip", f"{family}2.zip", "--strict", "--allow", "unconfirmed")
            for inside in f"out/{family}_zip", f"out/{family}2_zip/a_big":
                with self.subTest(inside):
                    self.assertEqual(self.names(inside), self.names(family))
                    self.assertTrue(self.tree(inside) == self.tree(family))

    def test_parts_inside_are_converted_on_request(self):
        self.put({"a.zip": zipped(sample("oot"))})
        self.ripkit("convert", "a.zip", "--select", "shrine_room_1", "-o", "one")
        self.assertEqual(self.names("one"), ["a_zip/shrine_room_1.zmap.glb"])
        self.ripkit("convert", "a.zip", "--parts")
        self.assertIn("a_zip/shrine_room_0.zmap.glb", self.names())

    def test_a_selected_archive_gives_its_model(self):
        self.put({"a.zip": zipped(sample("nfs-cars"))})
        self.ripkit("convert", "a.zip", "--select", "racer.crp")
        self.assertIn("a_zip/racer.crp.glb", self.names())

    @posix_only
    def test_a_member_of_a_linked_archive_finds_what_lies_beside_the_real_one(self):
        files = sample("nfs-tracks")
        self.put({"real/t.zip": zipped({"lake.frd": files["lake.frd"]}), "real/lake0.qfs": files["lake0.qfs"]})
        (self.home / "t.zip").symlink_to("real/t.zip")
        self.ripkit("convert", "t.zip", "--strict")

    def test_a_member_finds_what_lies_around_its_archive_and_nothing_further(self):
        self.put_samples("vdrift")
        self.ripkit("convert", "in/cars/Comet/Comet.car", "-o", "plain.glb")
        self.put({"in/cars/Comet.zip": zipped(sample("vdrift/cars/Comet"))})
        self.ripkit("convert", "in/cars/Comet.zip", "-o", "zipped.glb", "--strict")
        self.assertTrue(self.read("zipped.glb") == self.read("plain.glb"))
        track = {"t/objects/objects.txt": "[object.0.body]\nmodel = ../../../../secret.joe"}
        self.put({"secret.joe": joe(), "mods/a.zip": zipped(track)})
        self.assertIn("secret.joe not found", self.ripkit("convert", "mods/a.zip", code=1).said)

    def test_a_search_folder_may_be_a_zip_or_lie_in_one(self):
        self.put_samples("vdrift/cars/Comet")
        tire = sample("vdrift/carparts")["tire.png"]
        self.put({"parts.zip": zipped({"CarParts/tire.png": tire}), "game.zip": zipped({"v1/data/tire.png": tire})})
        self.ripkit("convert", "in/Comet.car", "--strict", code=1)
        for folder in "parts.zip", "game.zip/v1/data":
            self.ripkit("convert", "in/Comet.car", "--strict", "--search", folder)
        self.assertIn("no such folder", self.ripkit("convert", "in/Comet.car", "--search", "game.zip/v2", code=2).said)

    @posix_only
    @unsanitized
    @unittest.skipUnless(shutil.which("strace"), "needs strace")
    def test_all_variants_and_lods_read_each_file_once(self):
        for name in ("vdrift/cars/Comet/Comet.car", "oot/shrine_scene.zscene", "juiced/tracks/Harbour/harbour.tdf",
                     "juiced/cars/comet/models/comet_stock.boh", "xbg/far-cry-4/graphics/robot/robot.xbg"):
            words = command("convert", SAMPLES / name, "--variant", "all", "--lod", "all", "--dry-run", "-j", 1)
            calls = subprocess.run(["strace", "-e", "trace=openat", *words], capture_output=True, text=True, check=True).stderr
            opened = re.findall(rf'"({re.escape(str(SAMPLES))}/[^"]+)", O_RDONLY\|O_NONBLOCK\|O_CLOEXEC\)', calls)
            # The input is also opened to detect its format, which is all that `extract` does with it.
            probes = subprocess.run(["strace", "-e", "trace=openat", *command("extract", SAMPLES / name, "--dry-run")],
                                    capture_output=True, text=True).stderr.count(f'"{SAMPLES / name}"')
            for _ in range(probes):
                opened.remove(str(SAMPLES / name))
            self.assertGreater(len(opened), 2)
            self.assertEqual(sorted(opened), sorted(set(opened)))


class Zip(Case):
    def messages(self, archive, code=1):
        self.put({"a.zip": archive})
        return self.report("convert", "a.zip", code=code)["inputs"][0]["messages"]

    def test_every_command_reads_it(self):
        self.put({"a.zip": zipped({"m/": "", "m/a.joe": joe(triangles=900), "../b.txt": "text"})})
        self.ripkit("extract", "a.zip")
        self.assertEqual(self.tree(), {"a_zip/m/a.joe": joe(triangles=900), "a_zip/.._/b.txt": b"text"})
        self.ripkit("preview", "a.zip", "-o", "look", "--size", 16, "--no-large-views")
        self.assertIn("previews/a_zip/m/a.joe.png", self.names("look"))
        contents = json.loads(self.ripkit("dump", "--json", "a.zip").stdout)["inputs"][0]["contents"]
        self.assertEqual([child["name"] for child in contents["children"]], ["m/a.joe", "../b.txt"])

    def test_a_bad_member_fails_alone(self):
        sound = zipped({"bad.joe": joe(), "good.joe": joe(2)}, zipfile.ZIP_STORED)
        cases = {"is encrypted": with_directory_field(sound, 8, 1), "LZMA": with_directory_field(sound, 10, 14),
                 "checksum is wrong": sound.replace(b"IDP2\3", b"IDP2\4", 1), "is a link": with_directory_field(sound, 40, 0o120777)}
        for cause, archive in cases.items():
            (message,) = self.messages(archive)
            self.assertIn(cause, message["text"])
            self.assertEqual((message["subject"], self.names()), ("bad.joe", ["a_zip/good.joe.glb"]))

    def test_one_with_nothing_of_ours_is_foreign(self):
        notes = zipped({"notes.txt": "hello"})
        self.put({"in/a.docx": notes, "in/b.zip": zipped({"inner.zip": notes}), "in/empty.zip": zipped({}),
                  "in/cut.jar": notes[:40], "in/c.joe": joe()})
        self.assertEqual(self.report("convert", "in")["summary"]["skipped"], 4)

    def test_a_broken_download_fails(self):
        self.assertIn("directory at the end of the zip", self.messages(zipped({"a.joe": joe()})[:-30])[0]["text"])
        self.assertIn("expected the 'PK'", self.messages(bytes(100))[0]["text"])

    def test_a_game_file_that_cannot_be_unpacked_is_not_foreign(self):
        self.assertIn("bzip2", self.messages(zipped({"street.dat": sample("fsh")["street.dat"]}, zipfile.ZIP_BZIP2))[0]["text"])

    def test_zip64(self):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive, archive.open("a.joe", "w", force_zip64=True) as member:
            member.write(joe())
        self.assertEqual((self.messages(data.getvalue(), code=0), self.names()), ([], ["a_zip/a.joe.glb"]))

    def test_the_limits_hold(self):
        nested = joe()
        for depth in range(18):
            nested = zipped({"a.joe" if depth == 0 else "a.zip": nested})
        self.assertIn("is past the limit of 16", self.messages(nested)[0]["text"])
        huge = with_directory_field(zipped({"a.joe": joe(triangles=900)}), 26, 0x4000)
        huge = huge[:24] + struct.pack("<H", 0x4000) + huge[26:]
        self.assertIn("is past the limit of 536870912", self.messages(huge)[0]["text"])


if __name__ == "__main__":
    unittest.main()
