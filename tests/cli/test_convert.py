import json
import subprocess
import unittest
from urllib.parse import unquote

from harness import SAMPLES, Case, command, gltf_of, joe, pack, posix_only

CAR = "in/cars/Comet/Comet.car"


class Inputs(Case):
    def test_mirrors_the_tree_and_counts_foreign_files(self):
        self.put({"in/a.joe": joe(), "in/deep/er/B.DAT": joe(), "in/notes.txt": "hello", "in/pad.joe": "# text"})
        run = self.ripkit("convert", "in")
        self.assertEqual(self.names(), ["a.joe.glb", "deep/er/B.DAT.glb"])
        self.assertIn("2 ok, 2 skipped (1 .joe, 1 .txt)", run.said)
        self.assertEqual(run.stdout, b"")

    def test_root_is_the_deepest_common_folder_unless_given(self):
        self.put({"in/x/a/1.joe": joe(), "in/x/b/2.joe": joe()})
        self.ripkit("convert", "in/x/a/1.joe", "in/x/b")
        self.assertEqual(self.names(), ["a/1.joe.glb", "b/2.joe.glb"])
        self.ripkit("convert", "in/x/a/1.joe", "--root", "in", "-o", "rooted")
        self.assertEqual(self.names("rooted"), ["x/a/1.joe.glb"])
        self.assertIn("not inside --root", self.ripkit("convert", "in/x/a", "--root", "in/x/b", code=2).said)

    def test_a_damaged_input_fails_alone(self):
        self.put({"in/bad.joe": joe()[:40], "in/good.joe": joe()})
        report = self.report("convert", "in", code=1)
        self.assertEqual(report["summary"], {"ok": 1, "warning": 0, "failed": 1, "skipped": 0, "part": 0, "kept": 0, "unchanged": 0})
        self.assertEqual(report["inputs"][0]["messages"][0]["code"], "truncated")
        self.assertIn("offset 0x26", report["inputs"][0]["messages"][0]["text"])
        self.assertEqual(report["inputs"][1], {"path": "in/good.joe", "format": "vdrift-joe", "status": "ok",
                                               "outputs": ["out/good.joe.glb"], "reads": ["in/good.joe"], "messages": []})

    def test_nothing_convertible_or_a_missing_input_fails(self):
        self.put({"in/notes.txt": "hello", "a.joe": joe()})
        self.assertIn("nothing convertible", self.ripkit("convert", "in", code=1).said)
        self.assertIn("gone.joe", self.ripkit("convert", "a.joe", "gone.joe", code=1).said)

    def test_lists_may_be_saved_in_any_way(self):
        self.put({"in/a b.joe": joe(), "in/c.joe": joe(), "list": '\ufeff"in\\a b.joe"\r\n\r\n  in/c.joe \r\n'})
        self.ripkit("convert", "--files-from", "list")
        self.assertEqual(self.names(), ["a b.joe.glb", "c.joe.glb"])
        self.ripkit("convert", "--files-from", "-", "-o", "piped", input=b"in/c.joe")
        self.assertEqual(self.names("piped"), ["c.joe.glb"])

    def test_names_that_look_like_syntax_stay_names(self):
        self.put({"[USA] a,b [x]": joe(), "-dash.joe": joe(), "żółć 車.joe": joe()})
        self.ripkit("convert", "[USA] a,b [x]", "żółć 車.joe", "--", "-dash.joe")
        self.assertEqual(self.names(), ["-dash.joe.glb", "[USA] a,b [x].glb", "żółć 車.joe.glb"])

    def test_wildcards_need_no_shell(self):
        self.put({name: joe() for name in ("in/a/1.joe", "in/b/2.JOE", "in/b/3.dat", "in/b/.4.joe", "in/cc/5.joe")})
        self.ripkit("convert", "in/?/*.joe", "i*/c*/")
        self.assertEqual(self.names(), ["a/1.joe.glb", "b/2.JOE.glb", "cc/5.joe.glb"])
        self.assertIn("in/*.car", self.ripkit("convert", "in/*.car", code=1).said)

    def test_format_overrides_detection(self):
        self.put({"mesh": joe()})
        self.assertIn("JPK01.00", self.ripkit("convert", "mesh", "--format", "vdrift-pack", code=1).said)

    def test_parts_are_converted_only_on_request(self):
        self.put_samples("vdrift")
        self.ripkit("convert", "in/cars")
        self.assertEqual(self.names(), ["Comet/Comet.car.glb"])
        self.ripkit("convert", "in/cars", "--parts")
        self.assertIn("Comet/body.joe.glb", self.names())

    def test_strict_fails_on_warnings_that_are_not_allowed(self):
        self.put_samples("vdrift")
        (self.home / "in/carparts").rename(self.home / "elsewhere")
        self.assertIn("tire.png not found; looked in", self.ripkit("convert", CAR).said)
        self.ripkit("convert", CAR, "--strict", code=1)
        self.ripkit("convert", CAR, "--strict", "--allow", "missing-companion")
        self.ripkit("convert", CAR, "--strict", "--search", "elsewhere")


class Outputs(Case):
    def test_front_ends_preset_the_target(self):
        self.put_samples("vdrift")
        for program, name in ("rip2gltf", "Comet.car.glb"), ("rip2obj", "Comet.car.mtl"), ("rip2png", "Comet_car/body00.png"):
            self.ripkit(CAR, "-o", program, program=program)
            self.assertIn(name, self.names(program))

    def test_a_file_as_output_sets_the_target_and_is_replaced(self):
        self.put({"a.joe": joe(2), "b.joe": joe(), "x.obj": "v 0 0 0"})
        self.ripkit("convert", "a.joe", "-o", "x.obj", "--scale", "1.5")
        self.assertIn(b"\nv -3 0 0\n", self.read("x.obj"))
        self.assertFalse((self.home / ".replaced").exists())
        self.ripkit("convert", "a.joe", "b.joe", "-o", "x.glb", code=2)

    def test_gltf_and_obj_name_files_that_exist(self):
        self.put_samples("vdrift")
        (self.home / CAR).rename(self.home / "in/cars/Comet/my #1 100%.car")
        self.ripkit("convert", "in/cars/Comet", "--to", "gltf")
        gltf = json.loads(self.read("out/my #1 100%.car.gltf"))
        for item in gltf["images"] + gltf["buffers"]:
            self.assertIn(unquote(item["uri"]), self.names())
        self.ripkit("convert", "in/cars/Comet", "--to", "obj")
        _, library = self.read("out/my #1 100%.car.obj").decode().splitlines()[1].split()
        maps = [line.split()[-1] for line in self.read("out/" + library).decode().splitlines() if line.startswith("map_")]
        self.assertTrue(maps and set(maps) <= set(self.names()))

    def test_a_variant_is_part_of_the_name(self):
        self.put_samples("vdrift")
        self.ripkit("convert", CAR, "--variant", "all")
        self.assertEqual(self.names(), ["Comet.car.default.glb", "Comet.car.green.glb"])
        self.assertIn("no input has a variant 'pink'", self.ripkit("convert", CAR, "--variant", "pink", code=1).said)

    def test_a_second_run_keeps_what_is_current_and_loses_no_edit(self):
        self.put({"in/a.joe": joe(), "in/b.joe": joe()})
        self.ripkit("convert", "in")
        fresh, stamp = self.tree(), (self.home / "out/b.joe.glb").stat().st_mtime_ns
        self.put({"out/a.joe.glb": "edit"})
        self.assertIn(".replaced", self.ripkit("convert", "in", "--quiet").said)
        self.assertEqual(self.tree(), {**fresh, ".replaced/1/a.joe.glb": b"edit"})
        self.assertEqual((self.home / "out/b.joe.glb").stat().st_mtime_ns, stamp)
        self.put({"out/a.joe.glb": "second"})
        self.ripkit("convert", "in", "--force")
        self.assertEqual(self.tree(), {**fresh, ".replaced/1/a.joe.glb": b"edit"})

    def test_a_dry_run_writes_nothing(self):
        self.put({"a.joe": joe()})
        self.assertIn("1 file would be written", self.ripkit("convert", "a.joe", "--dry-run").said)
        self.assertFalse((self.home / "out").exists())

    def test_bytes_do_not_depend_on_threads(self):
        for target in "glb", "obj", "png":
            for threads in 1, 8:
                self.ripkit("convert", SAMPLES, "--to", target, "-j", threads, "-o", f"{target}{threads}", "--strict",
                            "--allow", "unconfirmed")
            self.assertTrue(self.tree(f"{target}1") == self.tree(f"{target}8"), target)

    def test_small_compression_is_smaller(self):
        for kind in "fast", "small":
            self.ripkit("convert", SAMPLES / "fsh", "--compression", kind, "-o", kind)
        self.assertLess(sum(map(len, self.tree("small").values())), sum(map(len, self.tree("fast").values())))

    @posix_only
    def test_twins_keep_their_names_whichever_is_converted(self):
        self.put({"in/Tree.joe": joe(1), "in/tree.joe": joe(2)})
        self.ripkit("convert", "in/tree.joe")
        self.assertEqual(self.names(), ["tree~2.joe.glb"])
        self.ripkit("convert", "in")
        self.assertEqual(gltf_of(self.read("out/Tree.joe.glb"))["accessors"][1]["min"][0], -1)

    @posix_only
    def test_shards_under_gnu_parallel_write_the_tree_of_one_run(self):
        self.put_samples()
        self.put({"in/twins/A.joe": joe(1), "in/twins/a.joe": joe(2)})
        self.ripkit("convert", "in", "--parts", "-o", "whole")
        files = "".join(f"in/{name}\n" for name in self.names("in")).encode()
        shard = command("convert", "--files-from", "-", "--root", "in", "--parts", "--allow-empty", "-o", "shards")
        subprocess.run(["parallel", "--will-cite", "--pipe", "-N", "7", "-q", *shard], input=files, cwd=self.home,
                       capture_output=True, check=True)
        self.assertTrue(self.tree("whole") == self.tree("shards"))


class Dump(Case):
    def test_shows_a_tree_and_with_verbose_the_offsets(self):
        self.put({"a.joe": joe()})
        self.assertRegex(self.ripkit("dump", "a.joe").stdout.decode(), r"triangles: 1\n")
        self.assertRegex(self.ripkit("dump", "a.joe", "-v").stdout.decode(), r"@0x22 position count.* 3\n")

    def test_json_has_one_shape(self):
        self.put({"a.joe": joe(), "p.jpk": pack([("m.joe", joe())])})
        for inputs in ["a.joe"], ["a.joe", "p.jpk"]:
            output = self.ripkit("dump", "--json", *inputs).stdout
            self.assertNotIn(b"\r", output)
            data = json.loads(output)
            self.assertEqual((data["schema"], [item["path"] for item in data["inputs"]]), (1, inputs))
            self.assertEqual(data["inputs"][0]["contents"]["values"]["positions"], 3)

    def test_shows_what_it_read_before_the_damage(self):
        self.put({"a.joe": joe()[:50]})
        self.assertRegex(self.ripkit("dump", "a.joe", code=1).stdout.decode(), r"(?s)frames: 1.*error: offset 0x2e")


class Usage(Case):
    def test_wrong_usage_exits_with_2(self):
        self.put({"a.joe": joe()})
        for words in ([], ["melt"], ["convert"], *(["convert", "a.joe", *more.split()] for more in (
                "--to fbx", "--bogus", "--paint red", "--scale 0", "--with fog", "-j 0", "--lod x", "--format x",
                "--allow x", "--search nowhere", "--color-key 256", "--to obj -o a.glb"))):
            with self.subTest(words):
                self.assertIn("--help", self.ripkit(*words, code=2).said)

    def test_help_has_examples(self):
        for words in [], ["convert"], ["dump"], ["extract"], ["preview"]:
            self.assertIn(b"Examples:", self.ripkit(*words, "--help").stdout)

    def test_formats_says_what_is_unconfirmed(self):
        formats = {item["name"]: item for item in json.loads(self.ripkit("formats", "--json").stdout)["formats"]}
        self.assertEqual([version["confirmed"] for version in formats["vdrift-joe"]["versions"]], [True, False])
        self.assertIn(b"vdrift-joe", self.ripkit("formats").stdout)


if __name__ == "__main__":
    unittest.main()
