"""The rules of `pack` that hold for every format."""
import io
import struct
import unittest
import zipfile

from harness import Case, png, posix_only

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


def shapes(*colors):
    """An FSH file with one picture, called `tree`, of one row."""
    record = struct.pack("<IHH8x", 0x7D, len(colors), 1) + bytes(value for r, g, b, a in colors for value in (b, g, r, a))
    return struct.pack("<4sII4s4sI", b"SHPI", 24 + len(record), 1, b"GIMX", b"tree", 24) + record


def big(name, data):
    start = 25 + len(name)
    return struct.pack(">4s5I", b"BIGF", start + len(data), 1, start, start, len(data)) + name.encode() + b"\0" + data


class Pack(Case):
    def setUp(self):
        super().setUp()
        self.put({"game/a.fsh": shapes(RED, RED), "game/sub/b.fsh": shapes(GREEN, (1, 2, 3, 0))})

    def pack(self, edits, *words, code=0):
        self.put({f"work/{name}": data for name, data in edits.items()})
        report = self.report("pack", "game", "--from", "work", *words, code=code)
        self.texts = [message["text"] for entry in report["inputs"] for message in entry["messages"]]
        return {entry["path"]: entry["status"] for entry in report["inputs"]}

    def test_all_that_convert_and_extract_write_is_no_edit(self):
        self.put_samples()
        for words in ["convert", "--parts", "--to", "gltf"], ["convert", "--to", "obj"], ["convert", "--to", "dds"], ["extract"]:
            self.ripkit(*words, "in", "-o", "work")
        report = self.report("pack", "in", "--from", "work", "--strict")
        self.assertEqual({entry["status"] for entry in report["inputs"]}, {"unchanged", "skipped"})
        self.assertFalse((self.home / "packed").exists())

    def test_the_mod_mirrors_the_game_and_holds_only_what_changed(self):
        before = self.tree("game")
        statuses = self.pack({"a_fsh/000_tree.png": png([[RED, RED]], depth=16), "SUB/b_fsh/000_TREE.PNG": png([[BLUE, (9, 9, 9, 0)]])})
        self.assertEqual(statuses, {"game/a.fsh": "unchanged", "game/sub/b.fsh": "ok"})
        self.assertEqual(self.tree("packed"), {"sub/b.fsh": shapes(BLUE, (1, 2, 3, 0))})
        self.assertEqual(self.tree("game"), before)

    def test_a_change_under_alpha_0_is_no_edit(self):
        self.pack({"sub/b_fsh/000_tree.png": png([[GREEN, (9, 9, 9, 0)]])})
        self.assertEqual(self.tree("packed"), {})

    def test_a_file_that_matches_nothing_names_the_nearest(self):
        picture = png([[BLUE, BLUE]])
        statuses = self.pack({"a_fsh/000_tre.png": picture, "sub/b_fhs/000_tree.bmp": picture, "Thumbs.db": "", ".git/HEAD": ""})
        self.assertEqual(statuses["work"], "warning")
        self.assertEqual(self.texts, [
            "a_fsh/000_tre.png matches nothing in the originals; the nearest is a_fsh/000_tree.png",
            "sub/b_fhs/000_tree.bmp matches nothing in the originals; the nearest is sub/b_fsh/000_tree.png"])
        self.pack({}, "--strict", code=1)

    def test_a_tree_at_another_depth_points_at_root_and_from(self):
        picture = png([[BLUE, BLUE]])
        self.pack({"a.txt": "", "b_fsh/000_tree.png": picture, "game/a_fsh/000_tree.png": picture})
        self.assertIn("the nearest is sub/b_fsh/000_tree.png, so check --root", self.texts[0])
        self.assertIn("the nearest is a_fsh/000_tree.png, so check --root", self.texts[1])
        self.assertNotIn("--root", self.texts[2])

    def test_an_edit_that_select_leaves_out_is_told_of(self):
        self.put({"game/c.viv": big("c.fsh", shapes(RED)), "game/d.viv": big("d.fsh", shapes(RED))})
        self.pack({"c_viv/c_fsh/000_tree.png": png([[BLUE]]), "d_viv/d_fsh/000_tree.png": png([[BLUE]])}, "--select", "c.fsh")
        self.assertEqual(self.names("packed"), ["c.viv"])
        self.assertRegex(self.texts[0], "^d_viv/d_fsh/000_tree.png matches nothing in what --select takes")

    def test_an_edit_that_rounds_to_nothing_is_told_of(self):
        red_565 = struct.pack("<IHH8xHH", 0x78, 2, 1, 0xF800, 0xF800)
        self.put({"game/a.fsh": struct.pack("<4sII4s4sI", b"SHPI", 44, 1, b"GIMX", b"tree", 24) + red_565})
        self.assertEqual(self.pack({"a_fsh/000_tree.png": png([[RED, (254, 0, 0, 255)]])})["game/a.fsh"], "warning")
        self.assertIn("the edit does not show", self.texts[0])

    def test_a_picture_that_has_only_lost_alpha_is_told_of(self):
        for row in [GREEN, (255, 255, 255, 255)], [(0, 255, 0, 128), (0, 0, 0, 0)]:
            self.pack({"sub/b_fsh/000_tree.png": png([row])})
            self.assertIn("only its transparency differs", self.texts[0])
        self.pack({"sub/b_fsh/000_tree.png": png([[BLUE, BLUE]])}, "--strict", "--force")

    def test_the_output_is_a_folder(self):
        self.put({"work/a_fsh/000_tree.png": png([[BLUE, BLUE]])})
        self.assertIn("give a folder", self.ripkit("pack", "game/a.fsh", "--from", "work", "-o", "new.FSH", code=2).said)
        self.ripkit("pack", "game/a.fsh", "--from", "work", "-o", "new.fsh/")
        self.assertEqual(self.names("new.fsh"), ["a.fsh"])

    def test_no_output_is_called_out_of_date_after_a_failure(self):
        self.pack({"a_fsh/000_tree.png": png([[BLUE, BLUE]])})
        self.pack({"a_fsh/000_tree.png": png([[RED, RED]]), "sub/b_fsh/000_tree.png": ""}, code=1)
        self.assertNotIn("still there", "".join(self.texts))

    def test_a_damaged_picture_fails_its_original_alone(self):
        picture = png([[BLUE, BLUE]])
        statuses = self.pack({"a_fsh/000_tree.png": picture[:-20], "sub/b_fsh/000_tree.png": picture}, code=1)
        self.assertEqual(statuses, {"game/a.fsh": "failed", "game/sub/b.fsh": "ok"})
        self.assertRegex(self.texts[0], "^a_fsh/000_tree.png: ")
        self.assertEqual(self.names("packed"), ["sub/b.fsh"])

    def test_an_original_is_never_written_to(self):
        self.pack({"a_fsh/000_tree.png": png([[BLUE, BLUE]])}, "-o", "game", "--force", code=1)
        self.assertEqual(self.read("game/a.fsh"), shapes(RED, RED))

    def test_a_member_and_a_picture_in_it_cannot_both_be_edited(self):
        self.put({"game/c.viv": big("c.fsh", shapes(RED))})
        self.pack({"c_viv/c.fsh": shapes(GREEN), "c_viv/c_fsh/000_tree.png": png([[BLUE]])}, code=1)
        self.assertIn("keep one", self.texts[0])
        self.assertEqual(self.tree("packed"), {})

    def test_a_member_that_does_not_read_back_is_refused(self):
        self.put({"game/c.viv": big("c.fsh", shapes(RED))})
        self.pack({"c_viv/c.fsh": shapes(GREEN)[:18]}, code=1)
        self.assertIn("does not read back", self.texts[0])
        self.assertEqual(self.tree("packed"), {})

    def test_a_zip_is_refused_by_name(self):
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            archive.writestr("c.fsh", shapes(RED))
        self.put({"game/c.zip": content.getvalue()})
        self.pack({"c_zip/c_fsh/000_tree.png": png([[BLUE]])}, code=1)
        self.assertIn("the format zip is not written", self.texts[0])

    def test_an_edit_that_is_undone_points_at_the_old_output(self):
        self.pack({"a_fsh/000_tree.png": png([[BLUE, BLUE]])})
        self.pack({"a_fsh/000_tree.png": png([[RED, RED]])})
        self.assertIn("packed/a.fsh is still there", self.texts[0])

    def test_a_dry_run_writes_nothing(self):
        self.assertEqual(self.pack({"a_fsh/000_tree.png": png([[BLUE, BLUE]])}, "--dry-run")["game/a.fsh"], "ok")
        self.assertFalse((self.home / "packed").exists())

    def test_the_edits_may_lie_inside_the_game(self):
        self.put({"game/c.viv": big("c.fsh", shapes(RED)), "game/work/c_viv/c.fsh": shapes(BLUE)})
        self.ripkit("pack", "game", "--from", "game/work", "--strict")
        self.assertEqual(self.names("packed"), ["c.viv"])

    @posix_only
    def test_a_link_out_of_the_edits_is_not_followed(self):
        self.put({"game/c.viv": big("notes.txt", b"old"), "secret": "key", "work/c_viv/.keep": ""})
        (self.home / "work/c_viv/notes.txt").symlink_to(self.home / "secret")
        self.pack({}, code=1)
        self.assertIn("outside the folder of edits", self.texts[0])
        self.assertEqual(self.tree("packed"), {})

    def test_the_folder_of_edits_must_be_there(self):
        self.assertIn("--from", self.ripkit("pack", "game", code=2).said)
        self.assertIn("no such folder", self.ripkit("pack", "game", "--from", "nowhere", code=2).said)


if __name__ == "__main__":
    unittest.main()
