"""`dump` reads alike in every format."""
import json
import re
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from harness import PROGRAMS, SAMPLES, Case, command, joe, pack, posix_only

ROBOT = SAMPLES / "xbg/far-cry-4/graphics/robot/robot.xbg"
# The keys in these are spelled as the file has them.
KEYS_FROM_FILES = {"parameters", "sections"}
HEX_NAME = r"(?:offset|address|flags|mask|hash)"


def sections_in(section):
    yield section
    for child in section["children"]:
        if child["name"] not in KEYS_FROM_FILES:
            yield from sections_in(child)


def without_messages(text):
    return re.sub(r"(?m)^  (note|warning|error): .*\n", "", text)


@posix_only
class EveryFormat(unittest.TestCase):
    """Rules that hold for all samples and all seeds of the fuzzer."""

    @classmethod
    def setUpClass(cls):
        seeds = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([PROGRAMS / "make-files", "seeds", seeds], check=True)
        # No builder makes these on their own.
        texture = (SAMPLES / "xbg/legion/front.xbt").read_bytes()
        (seeds / "a.dds").write_bytes(texture[texture.index(b"DDS "):])
        with zipfile.ZipFile(seeds / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.joe", joe())
        (seeds / "a.p2m").write_bytes(bytes(64))

        def dump(*options):
            return subprocess.run(command("dump", SAMPLES, seeds, *options), capture_output=True, text=True).stdout

        cls.texts = re.findall(r"(?m)^\S.*\n(?: .*\n)*", without_messages(dump()))
        cls.verbose = without_messages(dump("--verbose"))
        cls.inputs = json.loads(dump("--verbose", "--json"))["inputs"]
        cls.sections = [section for item in cls.inputs for section in sections_in(item["contents"])]
        cls.fields = [field for section in cls.sections for field in section["fields"]]

    def test_all_formats_are_tried(self):
        formats = json.loads(subprocess.check_output(command("formats", "--json")))["formats"]
        seen = {item["format"] for item in self.inputs} | {section["name"] for section in self.sections}
        self.assertEqual({item["name"] for item in formats} - seen, set())

    def test_the_summary_comes_first(self):
        self.assertGreater(len(self.texts), 100)
        for text in self.texts:
            lines = text.splitlines()
            self.assertRegex("\n".join(lines[1:3]), r"^  format: [a-z0-9-]+\n  size: \d+$", text)
            summary = [i for i, line in enumerate(lines) if re.match(r"  (model |(version|variants|lods|images): )", line)]
            self.assertLess(max(summary, default=0), 12, text)

    def test_a_file_takes_few_lines(self):
        self.assertEqual([text for text in self.texts if text.count("\n") > 80], [])

    def test_keys_are_lower_case_words(self):
        keys = {key for section in self.sections for key in section["values"]}
        self.assertGreater(len(keys), 100)
        self.assertEqual([key for key in keys if not re.fullmatch(r"[a-z0-9]+( [a-z0-9]+)*", key)], [])

    def test_so_are_fields_but_for_abbreviations_and_mnemonics(self):
        names = {field["name"] for field in self.fields if not field["name"].startswith("G_")}
        self.assertEqual([name for name in names if re.search(r"_|[a-z][A-Z]|[A-Z][a-z]{2}", name)], [])

    def test_a_magic_is_text(self):
        magics = {field["value"] for field in self.fields if "magic" in field["name"]}
        self.assertLessEqual({"IDP2", "SHPI", "HSEM", " raC", "DDS "}, magics)
        self.assertEqual([magic for magic in magics if not isinstance(magic, str) or magic.endswith(" bytes")], [])

    def test_offsets_and_flags_are_hex_in_one_spelling(self):
        numbers = re.findall(rf"(?m)(?:^ +@|{HEX_NAME}(?::| =) )(\d\w*)(?!\w| bytes)", self.verbose)
        numbers += re.findall(r"(?<!\w)0x\w+(?!\w|:)", self.verbose)
        self.assertGreater(len(numbers), 1000)
        self.assertEqual({number for number in numbers if not re.fullmatch(r"0x(0|[1-9a-f][0-9a-f]*)", number)}, set())

    def test_in_json_offsets_and_flags_are_numbers(self):
        values = [value for section in self.sections for key, value in section["values"].items()
                  if key.endswith(("offset", "flags")) and not isinstance(value, list)]
        self.assertEqual({type(value) for value in values + [field["offset"] for field in self.fields]}, {int})


class Text(Case):
    def dump(self, *words, code=0):
        return self.ripkit("dump", *words, code=code).stdout.decode()

    def put_zip(self, members):
        with zipfile.ZipFile(self.home / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)

    def test_of_a_small_file(self):
        self.put({"a.joe": joe()})
        self.assertEqual(self.dump("a.joe"), """\
a.joe
  format: vdrift-joe
  size: 102
  version: 3
  model  nodes: 1, meshes: 1, triangles: 1, materials: 1, textures: 0, min: [-1, 0, 0], max: [0, 0, 1]
  triangles: 1
  frames: 1
  positions: 3
  normals: 1
  uvs: 1
  normals repaired: false
  triangles reversed: 0
  node names: a
""")

    def test_of_a_cut_file_ends_where_it_broke(self):
        self.put({"a.joe": joe()[:14]})
        self.assertRegex(self.dump("a.joe", "-v", code=1), r"""^a.joe
  format: vdrift-joe
  size: 14
  version: 3
  @0x0 magic = IDP2
  @0x4 version = 3
  @0x8 triangle count = 1
  error: offset 0xc: expected 4 bytes for frame count.*
$""")

    def test_of_an_unknown_file_has_its_first_bytes(self):
        self.put({"a.bin": b"RIFF\x1b\xff\0 and so on, and so on", "empty.bin": b""})
        self.assertEqual(without_messages(self.dump("a.bin", "empty.bin", code=1)), """\
a.bin
  format: unknown
  size: 28
  first bytes: 52 49 46 46 1b ff 00 20 61 6e 64 20 73 6f 20 6f
  as text: RIFF... and so o
empty.bin
  format: unknown
  size: 0
""")

    def test_and_so_has_that_of_an_unknown_member(self):
        self.put_zip({"a.joe": joe(), "b.bin": b"Hi\n"})
        self.assertIn("\n  b.bin  format: unknown, size: 3, first bytes: 48 69 0a, as text: Hi.\n", self.dump("a.zip"))

    def test_offsets_in_unpacked_data_say_so(self):
        remark = "offsets: in the unpacked data"
        self.put_zip({"a.joe": joe()})
        self.assertIn(remark, self.dump(SAMPLES / "fsh/track.qfs"))
        self.assertRegex(self.dump("a.zip"), f"a.joe .*{remark}")
        self.assertNotIn(remark, self.dump(ROBOT))

    def test_a_long_pack_is_cut_but_names_every_member(self):
        names = [f"m{i}.joe" for i in range(200)]
        self.put({"a.jpk": pack([(name, joe()) for name in names])})
        text, verbose = self.dump("a.jpk"), self.dump("a.jpk", "-v")
        self.assertLess(text.count("\n"), 60)
        self.assertEqual(set(re.findall(r"m\d+\.joe", without_messages(text))), set(names))
        self.assertIn("and 180 more, by name: ", text)
        self.assertRegex(text, r"node names: (m\d+,\s+){20}and 180 more \(--verbose shows all\)")
        self.assertRegex(verbose, r"node names: (m\d+,\s+){199}m\d+\n")
        self.assertEqual(verbose.count("positions: 3"), 200)

    def test_so_is_a_long_archive_but_for_members_with_choices(self):
        self.put_zip({f"m{i}.joe": joe() for i in range(30)} | {"z.viv": (SAMPLES / "nfs-cars/car.viv").read_bytes()})
        text = self.dump("a.zip")
        self.assertEqual(text.count("format: vdrift-joe"), 20)
        self.assertRegex(text, r"  and 10 more, by name: (m2\d.joe,\s+){9}m29.joe\n")
        self.assertIn("variants: [color1, color2]", text)
        self.assertEqual(self.dump("a.zip", "-j", 1), text)
        self.assertIn("\n  m25.joe\n    format: vdrift-joe\n", self.dump("a.zip", "--select", "m25"))

    def test_the_names_that_it_lists_can_be_asked_for(self):
        pictures, car = SAMPLES / "fsh/track.qfs", SAMPLES / "nfs-cars/racer.crp"
        self.assertIn("  image names: 000_tree, 001_sign, 002_road\n", self.dump(pictures))
        self.ripkit("convert", pictures, "--select", "001_sign", "-o", "sign.png")
        self.assertIn("  node names: racer, Body, Roof, wheel.fl,", self.dump(car))
        self.ripkit("convert", car, "--node", "wheel.fl", "--only", "models", "-o", "wheel.glb")

    def test_messages_of_one_kind_are_cut(self):
        self.put_zip({f"m{i}.joe": joe()[:50] for i in range(25)})
        text = self.dump("a.zip", code=1)
        self.assertEqual(text.count("  error: m"), 20)
        self.assertIn("  error: and 5 more with the code truncated (--verbose shows all)\n", text)
        self.assertEqual(self.dump("a.zip", "-v", code=1).count("  error: m"), 25)


if __name__ == "__main__":
    unittest.main()
