"""Runs the programs in a temporary folder.

RIPKIT_PROGRAMS is the folder that holds them. If they end in .exe, they run under Wine.
"""
import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
PROGRAMS = Path(os.environ.get("RIPKIT_PROGRAMS", ROOT / "build")).resolve()
WINDOWS = (PROGRAMS / "ripkit.exe").exists()
SANITIZED = "RIPKIT_SANITIZED" in os.environ

posix_only = unittest.skipIf(WINDOWS, "needs POSIX")
unsanitized = unittest.skipIf(SANITIZED, "needs more address space or time than a sanitizer leaves")


def command(*words, program="ripkit"):
    start = ["wine", PROGRAMS / f"{program}.exe"] if WINDOWS else [PROGRAMS / program]
    return [str(word) for word in (*start, *words)]


def joe(size=1.0, triangles=1):
    """Copies of one triangle that reaches `size` along X."""
    return (struct.pack("<4sIII", b"IDP2", 3, triangles, 1) + struct.pack("<9H", 0, 1, 2, 0, 0, 0, 0, 0, 0) * triangles
            + struct.pack("<III14f", 3, 1, 1, 0, 0, 0, size, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0))


def pack(entries):
    """A JoePack of (name, bytes) pairs."""
    entries = [(name if isinstance(name, bytes) else name.encode(), data) for name, data in entries]
    width = max(len(name) for name, _ in entries)
    table, offset = bytearray(), 16 + len(entries) * (8 + width)
    for name, data in entries:
        table += struct.pack(f"<II{width}s", offset, len(data), name)
        offset += len(data)
    return struct.pack("<8sII", b"JPK01.00", len(entries), width) + table + b"".join(data for _, data in entries)


def shapes(names, side=1):
    """An EA shape archive of squares. Names have four letters."""
    record = struct.pack("<I6H", 0x7D, side, side, 0, 0, 0, 0) + b"\x10\x20\x30\xFF" * side * side
    start = 16 + 8 * len(names)
    table = b"".join(struct.pack("<4sI", name.encode(), start + i * len(record)) for i, name in enumerate(names))
    return struct.pack("<4sII4s", b"SHPI", start + len(names) * len(record), len(names), b"GIMX") + table + record * len(names)


def cards_of(page):
    """What a gallery has stored, by key."""
    lines = page.decode().split('id="ripkit-cards" data-version="1">\n')[1].split("</script>")[0].splitlines()
    return {key: json.loads(card) for key, card in (line.split(" ", 1) for line in lines)}


def gltf_of(glb):
    return json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])


def png(rows, depth=8, note=b""):
    """Of rows of RGBA colours."""
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))
    samples = b"".join(b"\0" + bytes(value for color in row for value in color for _ in range(depth // 8)) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(struct.pack(">4sIIBBxxx", b"IHDR", len(rows[0]), len(rows), depth, 6))
            + chunk(b"tEXtComment\0" + note) + chunk(b"IDAT" + zlib.compress(samples)) + chunk(b"IEND"))


def png_size(file):
    return struct.unpack_from(">II", file, 16)


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def put(self, files):
        for name, data in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_bytes(data.encode() if isinstance(data, str) else data)

    def put_samples(self, family="", to="in"):
        shutil.copytree(SAMPLES / family, self.home / to)

    def read(self, name):
        return (self.home / name).read_bytes()

    def tree(self, folder="out"):
        top = self.home / folder
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*") if path.is_file()}

    def names(self, folder="out"):
        return sorted(self.tree(folder))

    def ripkit(self, *words, code=0, program="ripkit", **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 300, **options}
        run = subprocess.run(command(*words, program=program), cwd=self.home, **options)
        run.said = (run.stderr or b"").decode()
        self.assertNotIn("Sanitizer", run.said)
        self.assertNotIn("runtime error", run.said)
        self.assertEqual(run.returncode, code, run.said)
        return run

    def report(self, *words, code=0):
        return json.loads(self.ripkit(*words, "--report", "-", code=code).stdout)
