"""What only the Windows programs do. `scripts/package-test windows` runs this, and the other files here, under Wine."""
import json
import os
import pty
import re
import select
import signal
import subprocess
import unittest

from harness import PROGRAMS, WINDOWS, Case, command, joe, pack

windows_only = unittest.skipUnless(WINDOWS, "needs the Windows programs")
NAME = "żółć Ж 車"
STATUS_CONTROL_C_EXIT = 0xC000013A


def dos(path):
    return "Z:" + str(path).replace("/", "\\")


@windows_only
class Paths(Case):
    def test_any_character_may_be_in_any_path(self):
        name = NAME + " \N{RACING CAR}"
        self.put({f"{name}/{name}.jpk": pack([("m.joe", joe())]), f"{name}.txt": f"{name}\\{name}.jpk"})
        self.ripkit("extract", "--files-from", f"{name}.txt", "-o", f"{name} out", "--report", f"{name}.json")
        self.assertEqual(self.tree(f"{name} out"), {f"{name}_jpk/m.joe": joe()})
        self.assertEqual(json.loads(self.read(f"{name}.json"))["inputs"][0]["path"], f"{name}/{name}.jpk")

    def test_backslashes_are_taken_and_slashes_reported(self):
        self.put({"in/x/a.joe": joe()})
        item, = self.report("convert", "in\\x\\", "--root", ".\\in", "-o", "o\\p\\", "--search", "in\\")["inputs"]
        self.assertEqual((item["path"], item["outputs"]), ("in/x/a.joe", ["o/p/x/a.joe.glb"]))
        self.ripkit("convert", "in\\x\\a.joe", "-o", "one\\a.glb")
        self.assertEqual(self.read("one/a.glb"), self.read("o/p/x/a.joe.glb"))

    def test_every_spelling_of_a_path(self):
        self.put({"in/a.joe": joe()})
        full = dos(self.home / "in")
        for number, path in enumerate([full, "z" + full[1:], full[2:], "\\\\?\\" + full, "Z:in", 'in"', "IN\\A.JOE"]):
            with self.subTest(path):
                self.ripkit("convert", path, "-o", number)
                self.assertEqual(self.names(str(number)), ["a.joe.glb"])

    def test_a_network_share(self):
        share = os.path.join(os.environ["WINEPREFIX"], "dosdevices/unc/server/share")
        os.makedirs(os.path.dirname(share), exist_ok=True)
        os.symlink(self.home, share)
        self.addCleanup(os.remove, share)
        self.put({"in/a.joe": joe()})
        item, = self.report("convert", r"\\server\share\in", "-o", r"\\server\share\new\out")["inputs"]
        self.assertEqual(item["outputs"], ["//server/share/new/out/a.joe.glb"])
        self.assertEqual(self.names("new"), ["out/a.joe.glb"])

    def test_paths_beyond_260_characters(self):
        deep = "/".join(["a long name " * 5 + "x"] * 8)
        self.put_samples("vdrift", to=f"in/{deep}")
        for target in "gltf", "png":
            for _ in range(2):
                self.ripkit("convert", f"in/{deep}/cars", "--root", "in", "--to", target, "--strict")
        self.assertLessEqual({f"{deep}/cars/Comet/Comet.car.gltf", f"{deep}/cars/Comet/Comet_car/body00.png"},
                             set(self.names()))

    def test_an_input_is_safe_under_another_case(self):
        self.put({"a.joe": joe()})
        self.assertIn("is an input", self.ripkit("convert", "A.JOE", "--report", "a.Joe", code=1).said)
        self.assertEqual(self.read("a.joe"), joe())

    def test_the_null_device(self):
        self.put({"a.joe": joe()})
        self.ripkit("convert", "a.joe", "--report", "NUL")
        self.assertEqual(self.names("."), ["a.joe", "out/a.joe.glb"])

    def test_wildcards_in_inputs_only(self):
        self.put({"in/x/p.JPK": pack([("tree.joe", joe()), ("rock.joe", joe())]), "in/x/p.jpk2": joe(), "trunk": ""})
        self.ripkit("extract", "in\\?\\*.jpk", "--select", "tr*")
        self.assertEqual(self.names(), ["p_JPK/tree.joe"])

    def test_a_fault_is_told_in_words(self):
        self.put({"a.joe": joe(), "out": "a file"})
        self.assertRegex(self.ripkit("convert", "a.joe", code=1).said, r"cannot make the folder out: \w+ \w+")


@windows_only
class Pipes(Case):
    def test_output_is_utf8_with_bare_line_feeds(self):
        self.put({f"{NAME}.joe": joe()})
        for word in "dump", "convert":
            run = self.ripkit(word, f"{NAME}.joe")
            self.assertIn(NAME.encode(), run.stdout + run.stderr)
            self.assertNotIn(b"\r", run.stdout + run.stderr)

    def test_input_does_not_end_at_ctrl_z(self):
        self.put({"a.joe": joe(), "b.joe": joe()})
        self.ripkit("convert", "--files-from", "-", input=b"a.joe\r\n\x1a\r\nb.joe\r\n", code=1)
        self.assertEqual(self.names(), ["a.joe.glb", "b.joe.glb"])


class Window:
    """A program alone in a new console, which is how Explorer starts it."""

    def __init__(self, words, folder):
        self.screen, terminal = pty.openpty()
        self.process = subprocess.Popen(["setsid", "--ctty", *words], cwd=folder, stdin=terminal, stdout=terminal,
                                        stderr=terminal)
        os.close(terminal)
        self.drawn = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    @property
    def text(self):
        """Without blanks, for which Wine may move the cursor instead."""
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\s", "", self.drawn.decode(errors="replace"))

    def wait_for(self, words):
        while words.replace(" ", "") not in self.text:
            try:
                if not select.select([self.screen], [], [], 60)[0]:
                    raise TimeoutError
                self.drawn += os.read(self.screen, 65536)
            except OSError:
                raise AssertionError(f"{words!r} is not in {self.text!r}") from None

    def press(self, key):
        os.write(self.screen, key)

    def exit_code(self):
        return self.process.wait(60)


@windows_only
class Console(Case):
    def open(self, *words, program="ripkit"):
        return self.enterContext(Window(command(*words, program=program), self.home))

    def drop(self, *names, shows, code=0, program="ripkit"):
        window = self.open(*(dos(self.home / name) for name in names), program=program)
        window.wait_for(shows)
        window.wait_for("Press Enter")
        with self.assertRaises(subprocess.TimeoutExpired):
            window.process.wait(0.5)
        window.press(b"\r")
        self.assertEqual(window.exit_code(), code)

    def test_shows_any_character_and_does_not_hold_a_command(self):
        self.put({f"{NAME}.joe": joe()})
        for words in "dump", "convert":
            window = self.open(words, f"{NAME}.joe")
            window.wait_for(NAME)
            self.assertEqual(window.exit_code(), 0)

    def test_dropped_files_get_their_outputs_beside_them(self):
        self.put({f"game/{NAME}.joe": joe(), "game/cars/a.joe": joe(), "game/carts/b.joe": joe()})
        self.drop(f"game/{NAME}.joe", shows="1 file written")
        self.drop("game/cars/a.joe", "game/carts/b.joe", shows="2 ok", program="rip2obj")
        self.assertEqual([name for name in self.names(".") if name.endswith((".glb", ".obj"))],
                         ["game/cars/a.joe.obj", "game/carts/b.joe.obj", f"game/{NAME}.joe.glb"])

    def test_a_dropped_folder_is_left_as_it_is(self):
        self.put({"game/cars/a.joe": joe()})
        self.drop("game/cars", shows="1 file written")
        self.assertEqual(self.names("."), ["game/cars/a.joe", "game/out/cars/a.joe.glb"])

    def test_a_failure_and_a_double_click_can_be_read(self):
        self.put({"bad.joe": joe()[:40]})
        self.drop("bad.joe", shows="offset 0x26", code=1)
        self.drop(shows="drop game files", code=2)

    def test_the_same_words_at_a_prompt_are_no_drop(self):
        self.put({"game/a.joe": joe()})
        words = ["wine", "cmd", "/c", dos(PROGRAMS / "rip2gltf.exe"), dos(self.home / "game/a.joe")]
        window = self.enterContext(Window(words, self.home))
        window.wait_for("1 file written")
        self.assertEqual((window.exit_code(), self.names()), (0, ["a.joe.glb"]))

    def test_ctrl_c_leaves_only_whole_files_and_resumes(self):
        # So many that the batch is still running when Wine has passed the signal on.
        count = 3000
        self.put({f"in/{number:04}.joe": joe(triangles=3000) for number in range(count)})
        window = self.open("convert", "in")
        window.wait_for(f"/{count}")
        window.process.send_signal(signal.SIGINT)
        window.wait_for("interrupted")
        self.assertEqual(window.exit_code(), STATUS_CONTROL_C_EXIT % 256)
        stopped = self.tree()
        self.assertLess(len(stopped), count)
        self.assertIn(f"{len(stopped)} already there", self.ripkit("convert", "in").said)
        self.assertEqual(len(self.names()), count)


if __name__ == "__main__":
    unittest.main()
