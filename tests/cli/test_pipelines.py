"""Standard input and output, --only, --node, --merge and --depfile."""
import io
import json
import os
import re
import subprocess
import unittest
import zipfile

from harness import PROGRAMS, ROOT, SAMPLES, Case, gltf_of, joe, pack, png_size, posix_only, shapes

CAR = "samples/vdrift/cars/Comet/Comet.car"
ROBOT = "samples/xbg/far-cry-4/graphics/robot/robot.xbg"
PICTURES = "samples/fsh/track.qfs"


def zipped(files):
    with zipfile.ZipFile(memory := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return memory.getvalue()


def recipe(kind, holding=""):
    blocks = re.findall(rf"```{kind}\n(.*?)```", (ROOT / "docs/pipelines.md").read_text(), re.DOTALL)
    return next(block for block in blocks if holding in block)


def top_names(gltf):
    return [gltf["nodes"][node]["name"] for node in gltf["scenes"][0]["nodes"]]


def statuses(report):
    return {item["path"].split("/")[-1]: item["status"] for item in report["inputs"]}


class Samples(Case):
    def setUp(self):
        super().setUp()
        self.put_samples(to="samples")

    def tool(self, *words, code=0):
        run = subprocess.run(words, cwd=self.home, capture_output=True, text=True,
                             env={**os.environ, "PATH": f"{PROGRAMS}:{os.environ['PATH']}", "MAKEFLAGS": ""})
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        return run.stdout


class StandardInput(Samples):
    def test_every_command_takes_it(self):
        self.ripkit("convert", "-", input=joe(2))
        self.assertEqual(gltf_of(self.read("out/stdin.glb"))["accessors"][1]["count"], 3)
        self.ripkit("extract", "-", input=pack([("a.joe", joe()), ("b.bin", b"\r\n\x1a\n")]))
        self.assertEqual(self.read("out/stdin/b.bin"), b"\r\n\x1a\n")
        self.ripkit("preview", "-", "-o", "a.png", input=joe())
        self.assertEqual(png_size(self.read("a.png")), (320, 240))
        (entry,) = json.loads(self.ripkit("dump", "-", "--json", input=joe()).stdout)["inputs"]
        self.assertEqual((entry["path"], entry["format"]), ("-", "vdrift-joe"))

    def test_it_goes_with_other_inputs_and_is_never_up_to_date(self):
        self.put({"in/deep/a.joe": joe(), "-": joe(3), "list": "-"})
        self.ripkit("convert", "-", "in/deep/a.joe", "-", input=joe())
        self.assertEqual(self.names(), ["a.joe.glb", "stdin.glb"])
        self.assertIn("1 file written", self.ripkit("convert", "-", "--skip-existing", "--force", input=joe(2)).said)
        self.ripkit("convert", "--files-from", "list", "-o", "listed", input=b"")
        self.assertEqual(self.names("listed"), ["-.glb"])

    def test_its_companions_come_only_through_search(self):
        words = ["convert", "-", "--format", "vdrift-car", "-o", "-"]
        self.put({"body.joe": joe()})
        self.assertIn("--search", self.ripkit(*words, input=self.read(CAR), code=1).said)
        piped = self.ripkit(*words, "--strict", "--search", os.path.dirname(CAR), input=self.read(CAR)).stdout
        self.assertEqual(gltf_of(piped)["materials"], gltf_of(self.ripkit("convert", CAR, "-o", "-").stdout)["materials"])

    def test_what_cannot_work_is_refused(self):
        self.assertIn("add --format", self.ripkit("convert", "-", input=b"hello", code=1).said)
        self.assertIn("cannot share", self.ripkit("convert", "-", "--files-from", "-", input=b"", code=2).said)
        self.assertIn("standard input", self.ripkit("pack", "-", "--from", "samples", input=joe(), code=2).said)

    @posix_only
    def test_an_endless_one_meets_the_limit(self):
        with open("/dev/zero", "rb") as zeros:
            self.assertIn("past the limit", self.ripkit("convert", "-", stdin=zeros, code=1).said)


class StandardOutput(Samples):
    def test_it_gets_the_bytes_of_the_file(self):
        for words, name in (["convert", CAR], "a.glb"), (["convert", PICTURES, "--select", "tree"], "a.png"), (["preview", CAR], "b.png"):
            self.ripkit(*words, "-o", name)
            self.assertEqual(self.ripkit(*words, "-o", "-").stdout, self.read(name))
        self.assertEqual(sorted(os.listdir(self.home)), ["a.glb", "a.png", "b.png", "samples"])

    def test_a_run_that_fails_writes_nothing(self):
        (self.home / "samples/vdrift/carparts/tire.png").unlink()
        for words in [CAR, "--strict"], [CAR, "gone.joe"], [CAR, "--variant", "pink"], [PICTURES], [CAR, "gone.joe", "--merge"]:
            self.assertEqual(self.ripkit("convert", *words, "-o", "-", code=1).stdout, b"")
        self.assertEqual(self.ripkit("convert", CAR, "-o", "-", "--dry-run").stdout, b"")

    def test_wrong_usage(self):
        for words in ["--report", "-"], ["--to", "obj"], ["--to", "gltf"], ["--depfile", "a.d"], ["--preview"], [ROBOT]:
            self.assertEqual(self.ripkit("convert", CAR, *words, "-o", "-", code=2).stdout, b"")

    @posix_only
    def test_a_terminal_is_refused(self):
        ours, theirs = os.openpty()
        with open(ours, "rb"), open(theirs, "rb") as terminal:
            self.assertIn("is a terminal", self.ripkit("convert", CAR, "-o", "-", stdout=terminal, code=2).said)
            self.assertIn("is a terminal", self.ripkit("convert", "-", stdin=terminal, code=2).said)

    @posix_only
    def test_a_closed_pipe_fails(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            self.assertIn("cannot write to standard output", self.ripkit("convert", CAR, "-o", "-", stdout=pipe, code=1).said)


class Subsets(Samples):
    def test_only_leaves_the_other_kind_out_without_complaint(self):
        report = self.report("convert", "samples/nfs-tracks", "--only", "models", "--strict")
        self.assertEqual((statuses(report), self.names()), ({"lake.frd": "ok", "lake0.qfs": "skipped"}, ["lake.frd.glb"]))
        report = self.report("convert", "samples/nfs-cars", "--only", "images", "--strict", "-o", "images")
        self.assertEqual((statuses(report)["car.viv"], statuses(report)["racer.crp"]), ("skipped", "ok"))
        self.assertEqual({name[-4:] for name in self.names("images")}, {".png"})

    def test_a_damaged_file_of_the_other_kind_does_not_fail(self):
        self.put({"in/cut.fsh": b"SHPI\xff", "in/cut.joe": joe()[:30]})
        for kind, other in ("models", "cut.fsh"), ("images", "cut.joe"):
            found = statuses(self.report("convert", "in", "--only", kind, code=1))
            self.assertEqual(found, {"cut.fsh": "failed", "cut.joe": "failed"} | {other: "skipped"})

    def test_only_images_converts_the_textures_that_were_parts(self):
        self.ripkit("convert", os.path.dirname(ROBOT), "--only", "images")
        self.assertEqual(self.names(), ["chest.xbt.png", "face.xbt.png", "hose.xbt.png", "shell.xbt.png"])

    def test_only_says_when_it_leaves_out_nothing_or_all(self):
        self.assertIn("--only models had no effect", self.report("convert", CAR, "--only", "models")["notes"][0])
        self.assertEqual(self.report("convert", PICTURES, "--only", "models", code=1)["errors"], ["no input holds a model"])
        self.ripkit("convert", PICTURES, "--only", "models", "--allow-empty")

    def test_node_takes_children_and_drops_what_is_unused(self):
        gltf = gltf_of(self.ripkit("convert", CAR, "--node", "WHEEL.?L", "--node", "glass", "-o", "-").stdout)
        wheel = ["", ".rim", ".disc", ".tire", ".brake"]
        self.assertEqual([node["name"] for node in gltf["nodes"]],
                         ["Comet", "body", "glass", *(f"wheel.{side}{part}" for side in ("fl", "rl") for part in wheel)])
        self.assertEqual((len(gltf["meshes"]), gltf["nodes"][1].get("mesh")), (7, None))
        self.assertNotIn("body00", [image["name"] for image in gltf["images"]])

    def test_inputs_may_lack_the_node_but_not_all(self):
        report = self.report("convert", CAR, ROBOT, "--node", "body", "--node", "wing", "--strict")
        self.assertEqual(statuses(report), {"Comet.car": "ok", "robot.xbg": "skipped"})
        self.assertEqual(report["notes"], ["--node wing had no effect: no model has such a node"])
        self.assertIn("matches --node wing", self.ripkit("convert", CAR, ROBOT, "--node", "wing", "-o", "none", code=1).said)
        self.assertEqual(self.names("none"), [])


class Merging(Samples):
    def test_the_parts_of_a_character_share_one_skin(self):
        twin = ROBOT.replace("robot.xbg", "twin.xbg")
        self.put({twin: self.read(ROBOT).replace(b"Robot\0", b"Other\0")})
        self.assertNotEqual(self.read(twin), self.read(ROBOT))
        gltf = gltf_of(self.ripkit("convert", twin, ROBOT, "--merge", "-o", "-").stdout)
        self.assertEqual(top_names(gltf), ["twin", "robot"])
        self.assertEqual([len(skin["joints"]) for skin in gltf["skins"]], [11])
        self.assertEqual([len(gltf[key]) for key in ("nodes", "meshes", "materials", "images")], [15, 2, 4, 4])

    def test_a_folder_gets_one_model_and_the_images_at_any_thread_count(self):
        inputs = [CAR, "samples/oot/penguin.zobj", PICTURES, ROBOT]
        report = self.report("convert", *inputs, "--merge", "-j", 1)
        self.ripkit("convert", *inputs, "--merge", "-j", 4, "-o", "again")
        self.assertTrue(self.tree() == self.tree("again"))
        self.assertEqual([name for name in self.names() if not name.startswith("fsh/track_qfs/")], ["merged.glb"])
        self.assertEqual(["out/merged.glb" in item["outputs"] for item in report["inputs"]], [True, True, False, True])
        gltf = gltf_of(self.read("out/merged.glb"))
        self.assertEqual(top_names(gltf), ["Comet", "list_A7F8", "skeleton_8DC0", "robot"])
        self.assertEqual([animation["name"] for animation in gltf["animations"]], ["animation_8F10", "animation_8FA8"])
        self.assertEqual(gltf["extensions"]["KHR_materials_variants"]["variants"], [{"name": "default"}, {"name": "green"}])

    def test_a_named_file_leaves_images_out(self):
        self.put({"a.joe": joe(), "b.joe": joe(2, triangles=2)})
        report = self.report("convert", "a.joe", PICTURES, "b.joe", "--merge", "-o", "one/all.obj")
        self.assertEqual(statuses(report), {"a.joe": "ok", "track.qfs": "skipped", "b.joe": "ok"})
        self.assertEqual(self.read("one/all.obj").count(b"\nf "), 3)
        self.assertIn("no input holds a model", self.ripkit("convert", PICTURES, "--merge", "-o", "b.glb", code=1).said)
        for words in ["--to", "png"], ["--only", "images"], ["-o", "a.png"]:
            self.ripkit("convert", "a.joe", "--merge", *words, code=2)

    def test_images_that_are_left_out_do_not_fail_the_model(self):
        self.put({"a.joe": joe(), "cut.fsh": shapes(["wall", "door"])[:-1]})
        self.ripkit("convert", "a.joe", "cut.fsh", "--merge", "--strict", code=1)
        report = self.report("convert", "a.joe", "cut.fsh", "--merge", "--strict", "-o", "all.glb")
        self.assertEqual(statuses(report), {"a.joe": "ok", "cut.fsh": "skipped"})

    def test_a_failed_input_leaves_the_old_model(self):
        self.put({"in/a.joe": joe(), "in/b.joe": joe(2)})
        self.ripkit("convert", "in", "--merge")
        before = self.tree()
        self.put({"in/b.joe": joe()[:40]})
        self.assertIn("out/merged.glb is not written", self.ripkit("convert", "in", "--merge", code=1).said)
        self.assertEqual(self.tree(), before)

    def test_the_preview_shows_the_merged_model(self):
        self.put({"a.joe": joe(1), "b.joe": joe(-3)})
        self.ripkit("convert", "a.joe", "b.joe", "--merge", "--preview", "--size", 32, "--no-large-views")
        self.ripkit("convert", "a.joe", "--merge", "--preview", "--size", 32, "--no-large-views", "-o", "alone")
        self.assertIn(b"merged.glb", self.read("out/index.html"))
        self.assertNotEqual(self.read("out/previews/merged.png"), self.read("alone/previews/merged.png"))


class Reads(Samples):
    def test_the_report_lists_companions_archives_and_the_files_of_options(self):
        tire = self.home / "samples/vdrift/carparts/tire.png"
        self.put({"extra.zip": zipped({"tire.png": tire.read_bytes()}), "list": CAR, "colors.pal": bytes(768)})
        tire.unlink()
        (item,) = self.report("convert", "--files-from", "list", "--search", "extra.zip", "--palette", "colors.pal")["inputs"]
        own = [path.relative_to(self.home).as_posix() for path in (self.home / CAR).parent.rglob("*.*")]
        self.assertEqual(item["reads"], sorted([*own, "extra.zip", "list", "colors.pal"]))

    def test_a_companion_that_went_into_a_model_is_a_part(self):
        self.put({"samples/vdrift/cars/Comet/unused.png": self.read("samples/vdrift/carparts/tire.png")})
        found = statuses(self.report("convert", "samples/vdrift"))
        self.assertEqual([found[name] for name in ("tire.png", "about.txt", "body.joe")], ["part"] * 3)
        self.assertEqual([name for name, status in found.items() if status == "skipped"], ["unused.png"])
        self.put({"all.zip": zipped(self.tree("samples/vdrift"))})
        (message,) = self.report("convert", "all.zip")["inputs"][0]["messages"]
        self.assertIn("does not convert: 1 .png (", message["text"])

    def test_a_file_that_only_a_later_member_reads_is_never_replaced(self):
        folder = os.path.dirname(CAR)
        texture = self.read(f"{folder}/body00.png")
        car = self.read(CAR).replace(b"body00.png", b"A_jpk/t.png")
        self.put({f"{folder}/A.jpk": pack([("t.png", b"other" * 999)]), f"{folder}/A_jpk/t.png": texture,
                  f"{folder}/z.zip": zipped({"inner.zip": zipped({"z.car": car})})})
        run = self.ripkit("extract", f"{folder}/A.jpk", f"{folder}/z.zip", "-o", folder, "--force", "-j", 1, code=1)
        self.assertIn("is an input", run.said)
        self.assertEqual(self.read(f"{folder}/A_jpk/t.png"), texture)


class Depfiles(Samples):
    def make_newer(self, name, than):
        """The clock may not have ticked since that was written."""
        os.utime(self.home / name, ns=(0, (self.home / than).stat().st_mtime_ns + 1000))

    def test_the_rule_and_what_it_may_replace(self):
        self.put({"a b.joe": joe(), "c#$.joe": joe(), "Makefile": "all: \\\n a\n\nclean:\n\trm a\n"})
        for _ in range(2):
            self.ripkit("convert", "a b.joe", "c#$.joe", "--depfile", "all.d")
        rule = ("out/a\\ b.joe.glb \\\n out/c\\#$$.joe.glb: \\\n a\\ b.joe \\\n c\\#$$.joe\n\n"
                "a\\ b.joe:\nc\\#$$.joe:\n")
        self.assertEqual(self.read("all.d").decode(), rule)
        self.ripkit("convert", "a b.joe", "gone.joe", "--depfile", "all.d", code=1)
        self.assertEqual(self.read("all.d").decode(), rule)
        self.assertIn("is not a depfile", self.ripkit("convert", "a b.joe", "--depfile", "Makefile", code=1).said)
        self.assertIn("is an input", self.ripkit("convert", "a b.joe", "--depfile", "a b.joe", code=1).said)
        self.ripkit("convert", "a b.joe", "--depfile", "r", "--report", "./r", code=2)

    def test_a_name_that_make_would_obey_is_refused(self):
        self.put({"in/a;b.joe": joe()})
        self.assertIn("cannot hold the name", self.ripkit("convert", "in", "--depfile", "a.d", code=1).said)
        self.assertFalse((self.home / "a.d").exists())

    @posix_only
    def test_make_follows_odd_names_and_settles_when_an_output_is_identical(self):
        names = ["in/a b.joe", "in/#$(x).joe", "in/c:d.joe", "in/e\\ f\\g.joe", "in/50%.joe", "in/[USA] (1) h.joe"]
        self.put({**dict.fromkeys(names, joe()),
                  "Makefile": "out/merged.glb:\n\tripkit convert in --merge --depfile a.d\n-include a.d\n"})
        self.tool("make")
        for name in names:
            self.tool("make", "--question")
            self.make_newer(name, than="out/merged.glb")
            self.tool("make", "--question", code=1)
            self.tool("make")
        for name in names[1:]:
            (self.home / name).unlink()
        self.tool("make")
        self.assertEqual(top_names(gltf_of(self.read("out/merged.glb"))), ["a b"])

    @posix_only
    def test_editing_a_texture_rebuilds_the_car(self):
        self.put({"Makefile": recipe("make"), "build.ninja": recipe("ninja")})
        tire = "samples/vdrift/carparts/tire.png"
        for tool, idle, texture in ("make", "up to date", "glass.png"), ("ninja", "no work", "steel.png"):
            self.tool(tool)
            self.assertIn(idle, self.tool(tool))
            before = self.read("assets/comet.glb")
            self.put({tire: (SAMPLES / "vdrift/cars/Comet" / texture).read_bytes()})
            self.make_newer(tire, than="assets/comet.glb")
            self.tool(tool)
            self.assertNotEqual(self.read("assets/comet.glb"), before)
            self.assertIn(idle, self.tool(tool))


class ForTheWeb(Samples):
    @posix_only
    def test_gltfpack_keeps_names_and_extras(self):
        self.tool("bash", "-ec", recipe("sh", holding="gltfpack"))
        full, web = gltf_of(self.read("full.glb")), gltf_of(self.read("web.glb"))
        for key in "nodes", "materials":
            self.assertEqual(*({item["name"]: item.get("extras") for item in gltf[key] if "name" in item} for gltf in (full, web)))
        self.assertLess(len(self.read("web.glb")), len(self.read("full.glb")))


if __name__ == "__main__":
    unittest.main()
