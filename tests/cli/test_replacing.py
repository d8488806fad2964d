"""What a run may replace, and what it leaves when it fails or resumes."""
import json
import os
import resource
import struct
import subprocess
import unittest

from harness import SAMPLES, Case, command, joe, pack, posix_only

CAR = "in/cars/Comet/Comet.car"
TEXTURE = "in/cars/Comet/body00.png"


class Cars(Case):
    def setUp(self):
        super().setUp()
        self.put_samples("vdrift")

    def lose_a_texture(self):
        (self.home / "in/carparts/tire.png").unlink()


class NamedFiles(Cars):
    def test_only_an_empty_file_or_one_of_the_kind_is_replaced(self):
        for name in "a.glb", "a.gltf", "a.obj":
            with self.subTest(name):
                self.put({name: "my notes"})
                self.assertIn("is not a", self.ripkit("convert", CAR, "-o", name, "--force", code=1).said)
                self.assertEqual(self.read(name), b"my notes")
                self.put({name: ""})
                self.ripkit("convert", CAR, "-o", name)
                first = self.read(name)
                self.ripkit("convert", CAR, "-o", name, "--scale", "2")
                self.assertNotEqual(self.read(name), first)

    def test_a_report_replaces_only_a_report_and_says_so_before_any_work(self):
        self.put({"a.joe": joe(), "b.joe": joe(), "settings.json": '{"schema": 4}'})
        for name in "a.joe", "settings.json":
            before = self.read(name)
            self.assertIn("is not a report", self.ripkit("convert", "--report", name, "b.joe", code=1).said)
            self.assertEqual((self.read(name), self.names()), (before, []))
        for name in "a.joe", "b.joe":
            self.ripkit("convert", name, "--report", "r.json")
            self.assertEqual(json.loads(self.read("r.json"))["inputs"][0]["path"], name)

    def test_a_file_that_is_read_is_never_replaced_under_any_name(self):
        before = self.tree("in")
        os.link(self.home / TEXTURE, self.home / "twin.png")
        for name in TEXTURE, "in/carparts/../cars/Comet/body00.png", "twin.png":
            self.assertIn("is an input", self.ripkit("preview", CAR, "-o", name, code=1).said)
        self.put({"list": ""})
        self.assertIn("is an input", self.ripkit("convert", CAR, "--files-from", "list", "--report", "list", code=1).said)
        self.assertTrue(self.tree("in") == before)

    def test_a_file_that_a_later_input_reads_is_never_replaced(self):
        self.put({"in/cars/Comet/A.jpk": pack([("t.png", b"other")]), "in/cars/Comet/A_jpk/t.png": self.read(TEXTURE),
                  "in/cars/Comet/z.car": self.read(CAR).replace(b"body00.png", b"A_jpk/t.png")})
        run = self.ripkit("extract", "in/cars/Comet", "-o", "in/cars/Comet", "--force", "-j", 1, code=1)
        self.assertIn("is an input", run.said)
        self.assertEqual(self.read("in/cars/Comet/A_jpk/t.png"), self.read(TEXTURE))

    def test_nor_is_a_companion_of_a_later_input_that_has_no_parts(self):
        self.put({"t/a.jpk": pack([("segment_08.zdata", b"other")]), "t/a_jpk/segment_08.zdata": "mine",
                  "t/a_jpk/z_room_0.zmap": (SAMPLES / "oot/shrine_room_0.zmap").read_bytes()})
        self.assertIn("is an input", self.ripkit("extract", "t", "-o", "t", "--force", "-j", 1, code=1).said)
        self.assertEqual(self.read("t/a_jpk/segment_08.zdata"), b"mine")

    def test_a_run_that_fails_leaves_no_named_file(self):
        for words in ["--variant", "pink"], ["--select", "nothing"], ["gone.joe"], ["--report", "in"], ["--report", f"{CAR}/r.json"]:
            self.ripkit("convert", CAR, *words, "-o", "new/a.gltf", code=1)
            self.ripkit("preview", CAR, *words, "-o", "new/a.png", code=1)
        self.lose_a_texture()
        self.ripkit("convert", CAR, "--strict", "-o", "new/a.obj", code=1)
        self.assertEqual(self.names("new"), [])

    def test_names_that_we_cannot_write_are_wrong_usage(self):
        for words in (["convert", "-o", "x.FBX"], ["convert", "-o", "x.jpg"], ["extract", "-o", "-"],
                      ["preview", "-o", "x.glb"], ["extract", "-o", "x.png"], ["convert", "-o", "x.glb", "--report", "./x.glb"]):
            self.ripkit(*words, CAR, code=2)
        self.assertEqual(os.listdir(self.home), ["in"])
        self.ripkit("convert", CAR, "-o", "x.fbx/")
        self.assertEqual(self.names("x.fbx"), ["Comet.car.glb"])

    @posix_only
    def test_a_replacement_keeps_the_mode(self):
        for output, name in ("a.glb", "a.glb"), ("out", "out/Comet.car.glb"):
            self.ripkit("convert", CAR, "-o", output)
            (self.home / name).chmod(0o640)
            self.ripkit("convert", CAR, "-o", output, "--scale", "2")
            self.assertEqual((self.home / name).stat().st_mode & 0o777, 0o640)


class SideFiles(Cars):
    def test_the_result_line_names_the_main_file(self):
        for target in "gltf", "obj":
            self.assertIn(f"-> out/Comet.car.{target} and", self.ripkit("convert", CAR, "--to", target).said)

    def test_a_side_file_that_fails_stops_all_the_others(self):
        self.ripkit("convert", CAR, "--to", "gltf")
        (self.home / "out/Comet.car.bin").unlink()
        (self.home / "out/Comet.car.bin").mkdir()
        before = self.tree()
        self.ripkit("convert", CAR, "--to", "gltf", "--paint", "102030", code=1)
        self.assertTrue(self.tree() == before)

    @posix_only
    def test_a_main_file_that_fails_leaves_the_old_side_files(self):
        self.put({"a.joe": joe(1)})
        self.ripkit("convert", "a.joe", "--to", "gltf")
        before = self.tree()
        self.put({"a.joe": joe(2)})
        self.ripkit("convert", "a.joe", "--to", "gltf", "--force", code=1,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)))
        self.assertEqual(self.tree(), before)

    def test_runs_at_once_leave_the_files_of_one(self):
        trees = []
        for size in range(1, 5):
            self.put({f"{size}/a.joe": joe(size)})
            self.ripkit("convert", f"{size}/a.joe", "--to", "gltf", "-o", f"alone{size}")
            trees.append(self.tree(f"alone{size}"))
        for turn in range(10):
            runs = [subprocess.Popen(command("convert", f"{size}/a.joe", "--to", "gltf", "-q", "--force", "-o", f"out{turn}"),
                                     cwd=self.home) for size in range(1, 5)]
            self.assertEqual([run.wait() for run in runs], [0] * 4)
            self.assertIn(self.tree(f"out{turn}"), trees)

    def test_under_strict_a_model_that_fails_is_not_written(self):
        self.put({"in/cars/Comet/skins/broken.png": "no picture"})
        self.ripkit("convert", CAR, "--variant", "all", "--strict", code=1)
        self.assertEqual(self.names(), ["Comet.car.default.glb", "Comet.car.green.glb"])


class Resume(Cars):
    def resume(self, *words, code=0):
        return self.report("convert", CAR, "--skip-existing", *words, code=code)["inputs"][0]["status"]

    def test_keeps_only_what_is_whole(self):
        for target in "glb", "gltf", "obj", "png":
            self.assertEqual(self.resume("--to", target, "-o", target), "ok")
            whole = self.tree(target)
            self.assertEqual(self.resume("--to", target, "-o", target), "kept")
            for name in {name.rsplit(".")[-1]: name for name in whole}.values():
                with self.subTest(name):
                    self.put({f"{target}/{name}": whole[name][:-7]})
                    self.resume("--to", target, "-o", target, "--force")
                    self.assertTrue(self.tree(target) == whole)

    def test_keeps_an_edit_until_a_file_that_is_read_is_newer(self):
        self.ripkit("convert", CAR)
        edit = struct.pack("<4s3I4s", b"glTF", 2, 28, 8, b"JSON") + b'{"e": 1}'
        self.put({"out/Comet.car.glb": edit})
        self.assertEqual((self.resume(), self.tree()), ("kept", {"Comet.car.glb": edit}))
        later = (self.home / "out/Comet.car.glb").stat().st_mtime + 5
        os.utime(self.home / "in/carparts/tire.png", (later, later))
        self.assertEqual((self.resume(), self.read("out/.replaced/1/Comet.car.glb")), ("ok", edit))

    def test_strict_still_sees_a_damaged_texture(self):
        self.put({"in/carparts/tire.png": self.read("in/carparts/tire.png")[:-20]})
        self.ripkit("convert", CAR)
        self.assertEqual(self.resume("--strict", code=1), "failed")

    def test_strict_does_not_keep_a_model_whose_texture_has_turned_up(self):
        moved = (self.home / "in/carparts").rename(self.home / "elsewhere")
        self.ripkit("convert", CAR)
        moved.rename(self.home / "in/carparts")
        self.assertEqual([self.resume("--strict"), self.resume("--strict")], ["ok", "kept"])

    def test_a_model_that_ends_in_zeros_is_not_whole(self):
        self.ripkit("convert", CAR)
        whole = self.read("out/Comet.car.glb")
        self.put({"out/Comet.car.glb": whole[:64].ljust(len(whole), b"\0")})
        self.assertEqual((self.resume(), self.read("out/Comet.car.glb") == whole), ("ok", True))

    def test_the_gallery_says_kept(self):
        for _ in range(2):
            self.resume("--preview", "--no-large-views")
        self.assertIn(b'"status":"kept"', self.read("out/index.html"))

    def test_extract_keeps_only_members_of_the_right_size(self):
        self.put({"p.jpk": pack([("a.txt", b"first"), ("b.txt", b"second")])})
        self.put({"out/p_jpk/a.txt": "FIRST", "out/p_jpk/b.txt": ""})
        self.assertEqual(self.report("extract", "p.jpk", "--skip-existing", "--force")["inputs"][0]["status"], "kept")
        self.assertEqual(self.tree(), {"p_jpk/a.txt": b"FIRST", "p_jpk/b.txt": b"second"})


if __name__ == "__main__":
    unittest.main()
