"""Names from inside files are untrusted."""
import json
import re
import unittest

from harness import Case, gltf_of, joe, pack, posix_only

NAMES = ["../up.joe", "a/../../../up.joe", "/etc/absolute.joe", "C:\\Windows\\drive.joe", "\\\\host\\share\\x.joe",
         "CON", "nul.joe", "com1.tar.joe", "dot./space /x.joe", "x" * 700 + ".joe", "Twin.joe", "twin.joe", "twin.joe",
         "\x1b[2Jescape\n.joe", 'a<>:"|?*.joe', b"latin \xe9.joe", "", ".", "..", "file", "file/below.joe",
         ".replaced/1/x.joe", "deep/" * 300 + "x.joe"]
ILLEGAL = re.compile(r'[<>:"\\|?*\x00-\x1f]|[. ](/|$)|(^|/)(con|nul|com1)(\.|/|$)', re.IGNORECASE)


class Members(Case):
    def setUp(self):
        super().setUp()
        self.put({"p.jpk": pack([(name, joe(number + 1)) for number, name in enumerate(NAMES)])})

    def assert_all_inside_and_legal(self, run):
        written = self.names("a/b/out")
        self.assertEqual(len({name.lower() for name in written}), len(NAMES))
        self.assertEqual(len(self.names(".")), len(NAMES) + 1)
        self.assertEqual([name for name in written if ILLEGAL.search(name)], [])
        self.assertNotIn("\x1b", run.said)

    def test_extract(self):
        self.assert_all_inside_and_legal(self.ripkit("extract", "p.jpk", "-o", "a/b/out"))

    def test_convert(self):
        self.assert_all_inside_and_legal(self.ripkit("convert", "p.jpk", "--select", "*", "-o", "a/b/out"))

    def test_names_stay_text(self):
        self.assertNotIn("\x1b", self.ripkit("dump", "p.jpk", "-v").stdout.decode())
        json.loads(self.ripkit("dump", "p.jpk", "-v", "--json").stdout)
        self.ripkit("convert", "p.jpk", "-o", "m.glb")
        self.assertEqual(len(gltf_of(self.read("m.glb"))["nodes"]), len(NAMES))
        self.ripkit("convert", "p.jpk", "-o", "m.obj")
        lines = [line.split() for line in self.read("m.obj").decode().splitlines()]
        self.assertEqual({line[0] for line in lines}, {"#", "mtllib", "o", "usemtl", "v", "vt", "vn", "f"})
        self.assertEqual([len(line) for line in lines if line[0] == "o"], [2] * len(NAMES))

    @posix_only
    def test_a_link_in_the_way_is_not_written_through(self):
        self.put({"q.jpk": pack([("m.joe", joe())]), "precious": "mine", "out/q_jpk/other": ""})
        (self.home / "out/q_jpk/m.joe").symlink_to(self.home / "precious")
        self.ripkit("extract", "q.jpk", "--force")
        self.assertEqual((self.read("precious"), self.read("out/q_jpk/m.joe")), (b"mine", joe()))


class Companions(Case):
    def dump_with(self, reference, code):
        self.put({"secret.joe": joe(), "data/tracks/t/objects/Sub/Own.joe": joe(),
                  "data/tracks/t/objects/objects.txt": f"[object.0.body]\nmodel = {reference}"})
        return json.loads(self.ripkit("dump", "--json", "data/tracks/t/objects/objects.txt", code=code).stdout)["inputs"][0]

    def refusal_of(self, reference):
        (message,) = self.dump_with(reference, code=1)["messages"]
        return message["text"]

    def test_any_case_and_either_slash_is_found(self):
        for reference in "Sub/Own.joe", "sub\\OWN.JOE", "./sub/../sub//own.joe":
            self.assertEqual(self.dump_with(reference, code=0)["contents"]["children"][-1]["values"]["meshes"], 1, reference)

    def test_nothing_outside_the_search_folders_is_read(self):
        for reference in "../../../../secret.joe", "..\\..\\..\\..\\secret.joe", self.home / "secret.joe", f"Z:{self.home}/secret.joe":
            self.assertIn("not found", self.refusal_of(reference))

    @posix_only
    def test_nor_through_a_link(self):
        self.refusal_of("none")
        (self.home / "data/tracks/t/objects/link.joe").symlink_to(self.home / "secret.joe")
        (self.home / "data/tracks/t/objects/top").symlink_to(self.home)
        for reference in "link.joe", "top/secret.joe":
            self.assertIn("is a link", self.refusal_of(reference))


if __name__ == "__main__":
    unittest.main()
