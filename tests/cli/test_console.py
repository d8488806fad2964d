"""What a run says on standard error, in a pipe and on a terminal."""
import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
import unittest

from harness import SAMPLES, Case, command, joe, pack, posix_only

CAR = "in/cars/Comet/Comet.car"
ESCAPE = re.compile(r"\x1b\[\d+m")


def big(entries):
    """A BIG archive of (name, bytes) pairs."""
    start = offset = 16 + sum(9 + len(name) for name, _ in entries)
    table = bytearray()
    for name, data in entries:
        table += struct.pack(">II", offset, len(data)) + name.encode() + b"\0"
        offset += len(data)
    return struct.pack(">4sIII", b"BIGF", offset, len(entries), start) + table + b"".join(data for _, data in entries)


def cut_meshes(count):
    return [(f"mesh {number}.joe", joe(triangles=number + 1)[:20]) for number in range(count)]


class Console(Case):
    def lines(self, *words, **options):
        return self.ripkit(*words, **options).said.splitlines()

    def put_cars_without(self, texture, count):
        self.put_samples("vdrift")
        next((self.home / "in").rglob(texture)).unlink()
        self.put({f"in/cars/Comet/Copy{number:02}.car": self.read(CAR) for number in range(count - 1)})


class Kinds(Console):
    def test_one_kind_is_one_line_with_a_count_and_examples(self):
        self.put({"a.viv": big(cut_meshes(40))})
        self.assertEqual(self.lines("convert", "a.viv", "-q", code=1), [
            "failed  a.viv",
            "        40 errors, such as: mesh 0.joe: offset 0x10: expected 18 bytes for triangles, but only 4 are left; "
            "the file is cut off or damaged; likewise mesh 1.joe, mesh 2.joe, mesh 3.joe and 36 more"])

    def test_other_causes_of_one_code_stay_apart(self):
        self.put({"a.viv": big([*cut_meshes(3), ("x.joe", b""), ("y.joe", b"")])})
        inputs = self.report("convert", "a.viv", code=1)["inputs"]
        self.assertEqual({message["code"] for message in inputs[0]["messages"]}, {"truncated"})
        _, cut, empty = self.lines("convert", "a.viv", "-q", code=1)
        self.assertIn("3 errors", cut)
        self.assertEqual(empty.strip(), "2 errors, such as: x.joe: the file is empty; likewise y.joe")

    def test_folders_and_the_hint_are_named_once(self):
        self.put_samples("vdrift")
        for picture in (self.home / "in").rglob("*.png"):
            picture.unlink()
        said = self.ripkit("convert", CAR).said
        self.assertRegex(said, r"\d+ warnings, such as: \S+ not found; looked in .*\[missing-companion\]; likewise \S+png")
        self.assertEqual((said.count("looked in"), said.count("--search"), said.count("--verbose")), (1, 1, 1))

    def test_verbose_and_the_report_keep_them_all(self):
        self.put({"a.viv": big(cut_meshes(600))})
        self.assertEqual(len(self.report("convert", "a.viv", code=1)["inputs"][0]["messages"]), 600)
        for words, program in (["convert"], "ripkit"), (["preview", "--no-large-views"], "ripkit"), ([], "rip2obj"):
            said = self.ripkit(*words, "a.viv", "--verbose", code=1, program=program).said
            self.assertEqual(said.count("        error: mesh "), 600)

    def test_a_flood_of_long_messages_is_only_counted(self):
        self.put({"a.viv": big([("a" * 1024 + f"{number}.joe", b"") for number in range(1010)])})
        messages = self.report("convert", "a.viv", code=1)["inputs"][0]["messages"]
        self.assertEqual((len(messages), messages[-1]["count"]), (1001, 10))
        self.assertEqual(messages[-1]["text"], "more truncated errors follow and are not listed")


class Batches(Console):
    def test_a_few_inputs_are_listed_and_many_are_counted(self):
        self.put({f"in/{number}.joe": joe() for number in range(2)})
        self.assertEqual(self.lines("convert", "in")[:3],
                         ["ok      in/0.joe -> out/0.joe.glb", "ok      in/1.joe -> out/1.joe.glb", "2 ok"])
        self.put({f"in/{number}.joe": joe() for number in range(11)})
        self.assertRegex(self.ripkit("convert", "in").said, r"^11 ok\n9 files written to out, 2 already there, in .* s\n$")
        self.assertEqual(self.ripkit("convert", "in", "-v").said.count(" -> out/"), 11)

    def test_warnings_and_notes_are_summed_up_once(self):
        self.put_cars_without("tire.png", 12)
        lines = self.lines("convert", "in/cars/Comet", "--dry-run", "--lod", 1)
        self.assertEqual(lines[0], "warning 12 inputs: Comet.car, Copy00.car, Copy01.car and 9 more")
        self.assertIn("each: tire.png not found", lines[1])
        self.assertEqual([line for line in lines if "LOD" in line],
                         ["note    12 inputs: has no LOD 1, so its best is used"])

    def test_a_note_leaves_out_what_differs(self):
        self.put({"a.viv": big([("a.joe", joe()), ("a.txt", b"a b")]), "b.viv": big([("a.joe", joe()), ("a.ini", b"a b")])})
        self.assertIn("note    2 inputs: holds members that ripkit does not convert: ... (extract writes them)",
                      self.lines("convert", "a.viv", "b.viv"))

    def test_the_notes_of_one_input_show_an_example(self):
        self.put_samples("vdrift")
        self.put({"a.viv": big([("a.joe", joe()), ("b.joe", joe())])})
        self.assertIn("note    a.viv: 2 notes, such as: a.joe: has no variant 'green', so its default is used",
                      self.lines("convert", "a.viv", CAR, "--variant", "green"))

    def test_failures_are_repeated_once_they_have_scrolled_away(self):
        self.put({"in/bad.joe": joe(triangles=999)[:2000], **{f"in/{number}.joe": joe() for number in range(12)}})
        self.assertEqual(self.ripkit("convert", "in", "-j", 1, code=1).said.count("bad.joe"), 1)
        lines = self.lines("convert", "in", "-j", 1, "--verbose", code=1)
        self.assertEqual(lines[0], "failed  in/bad.joe")
        self.assertRegex(lines[-3], "^failed  in/bad.joe: offset 0x10: .* cut off")
        self.assertEqual(lines[-2], "12 ok, 1 failed")

    def test_names_the_output_and_the_gallery(self):
        self.put({"a.joe": joe()})
        self.assertIn("1 file written to a.glb,", self.ripkit("convert", "a.joe", "-o", "a.glb").said)
        self.assertEqual(self.lines("preview", "a.joe", "--size", 16, "--no-large-views", "-o", "look")[-1], "the gallery is look/index.html")
        self.assertNotIn("gallery", self.ripkit("convert", "a.joe", "-o", "look").said)

    def test_pack_says_that_nothing_was_edited(self):
        self.put({"a.joe": joe()})
        self.ripkit("convert", "a.joe", "-o", "work")
        self.assertEqual(self.lines("pack", "a.joe", "--from", "work"),
                         ["1 unchanged", "nothing was edited in work, so no file is written"])
        (self.home / "work/a.joe.glb").rename(self.home / "work/b.joe.glb")
        self.assertEqual(self.lines("pack", "a.joe", "--from", "work")[-1],
                         "no usable edit was found in work, so no file is written")


@posix_only
class Terminal(Console):
    def drawn(self, *words, columns=80, **variables):
        screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        with subprocess.Popen(command(*words), cwd=self.home, stderr=terminal, env=environment):
            os.close(terminal)
            drawn = b""
            with self.assertRaises(OSError), open(screen, "rb", buffering=0) as reader:
                while True:
                    drawn += reader.read(4096)
        return drawn.decode()

    def test_colour_only_where_it_is_wanted(self):
        self.put({"a.joe": joe(), "b.joe": b""})
        words = "convert", "a.joe", "b.joe"
        drawn = self.drawn(*words)
        self.assertIn("\x1b[31mfailed\x1b[0m  b.joe", drawn)
        self.assertIn("\x1b[32mok\x1b[0m      a.joe", drawn)
        self.assertNotIn("\x1b", self.drawn(*words, NO_COLOR="1"))
        self.assertNotIn("\x1b", self.drawn(*words, TERM="dumb"))
        self.assertNotRegex(self.ripkit(*words, code=1).said, "[\x1b\r]")

    def test_lines_and_the_bar_fit_a_narrow_terminal(self):
        self.put({"a.viv": big(cut_meshes(9)), "b.joe": joe()})
        drawn = ESCAPE.sub("", self.drawn("convert", "a.viv", "b.joe", columns=28))
        self.assertRegex(drawn, r"\r\[#+ +\] 1/2\r +\r")
        self.assertEqual([row for row in re.split(r"[\r\n]", drawn) if len(row) >= 28], [])
        self.assertIn(self.lines("convert", "a.viv", code=1)[1].strip(), " ".join(drawn.split()))


class Damage(Console):
    def failures_with(self, cut):
        """The errors for one sample of each format and extension, after `cut`."""
        inputs = self.report("extract", SAMPLES, "--dry-run", "--allow-empty")["inputs"]
        samples = {os.path.splitext(item["path"])[1].lower(): item["path"] for item in inputs}
        self.put({f"in/{number}/{os.path.basename(path)}": cut(self.read(path)) for number, path in enumerate(samples.values())})
        return {item["path"]: [message for message in item["messages"] if message["level"] != "note"]
                for item in self.report("convert", "in", code=1)["inputs"] if item["format"]}

    @posix_only
    def test_an_empty_file_of_any_format(self):
        found = self.failures_with(lambda data: b"")
        self.assertGreater(len(found), 12)
        self.assertEqual({message["text"] for messages in found.values() for message in messages}, {"the file is empty"})

    @posix_only
    def test_a_cut_file_of_any_format(self):
        found = self.failures_with(lambda data: data[:22])
        texts = [message["text"] for messages in found.values() for message in messages if message["code"] == "truncated"]
        self.assertGreater(len(texts), 12)
        self.assertEqual([text for text in texts if text.count("cut off") != 1], [])

    def test_a_file_that_is_cut_before_it_shows_its_format(self):
        for name, data in {"a.viv": b"BIG", "a.xbg": b"HSE", "a.car": b"[body]\nmesh = body.joe\n",
                           "b.car": b"[wheel.fl]\nmesh = wheel.joe\n"}.items():
            self.put({name: data})
            self.assertIn("the file is cut off or damaged", self.ripkit("convert", name, code=1).said)

    def test_companions(self):
        self.put_samples("vdrift")
        for name in "tire.png", "body.joe":
            path = next(path for folder in ("cars/Comet", "carparts") for path in (self.home / "in" / folder).rglob(name))
            whole = path.read_bytes()
            for size, cause in (0, "the file is empty"), (len(whole) // 2, "cut off"):
                path.write_bytes(whole[:size])
                self.assertRegex(self.ripkit("convert", CAR, "--strict", code=1).said, f"{path.stem}.* left out: .*{cause}")
            path.write_bytes(whole)

    def test_extract_and_a_file_of_no_format(self):
        self.put({"a.jpk": b"", "b.jpk": pack([("a.joe", joe())])[:-1], "notes": b""})
        self.assertIn("error: the file is empty", self.ripkit("extract", "a.jpk", code=1).said)
        self.assertRegex(self.ripkit("extract", "b.jpk", code=1).said, "a.joe: .* cut off")
        self.assertIn("note: the file is empty", self.ripkit("convert", "notes", code=1).said)


class Typos(Console):
    def test_the_nearest_is_suggested(self):
        self.put({"a.joe": joe(), "my cars/b.joe": joe()})
        for words, meant in [("covnert a.joe", "convert"), ("prevew", "preview"), ("--verison", "--version"),
                             ("a.joe", "`ripkit convert a.joe`"), ("convert a.joe --dryrun", "--dry-run"),
                             ("convert a.joe --out=x", "--output"), ("pack a.joe --form work", "--from"),
                             ("formats --jsn", "--json"), ("convert a.joe --to gbl", "glb"),
                             ("convert a.joe --format joe", "vdrift-joe"), ("convert a.joe --with sky,colision", "collision"),
                             ("convert a.joe --allow missing_companion", "missing-companion")]:
            with self.subTest(words):
                self.assertIn(f"; did you mean {meant}?\n", self.ripkit(*words.split(), code=2).said)
        self.assertIn('`ripkit convert "my cars"`', self.ripkit("my cars", code=2).said)
        self.assertIn("did you mean --strict?", self.ripkit("a.joe", "--stict", program="rip2obj", code=2).said)

    def test_nothing_far_is_suggested(self):
        for words in "melt", "convert a.joe --to fbx", "convert a.joe --bogus", "convert a.joe -x":
            self.assertNotIn("did you mean", self.ripkit(*words.split(), code=2).said)


if __name__ == "__main__":
    unittest.main()
