"""The kinds of row. Each holds ripkit against something else that runs in the same minute."""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from timing import Clock, Command

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
RIPKIT = BUILD / "ripkit"

# Mostly pictures, so Pillow is what they are held against, and how many times as fast they should be.
TEXTURED = {"vdrift-car": 10, "vdrift-track": 10, "xbt": 20, "juiced-ddt": 20}
# As src/cli/allocator.cpp sets it for the programs.
WITH_JEMALLOC = ["env", "LD_PRELOAD=libjemalloc.so.2", "MALLOC_CONF=thp:always,oversize_threshold:33554432"]
# In seconds. Nobody waits for a shorter job, which is mostly the start of the process.
SHORTEST_WITH_TARGET = 0.010


@dataclass
class Input:
    path: Path
    format: str
    model_bytes: int


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*.png"))


class Bench:
    def __init__(self, home: Path, only: str) -> None:
        self.home, self.only = home, only
        self.out, self.finished = home / "out", home / "finished"
        self.clock = Clock(self.out)

    def convert(self, *words: str | Path | int, command: str = "convert") -> Command:
        return [RIPKIT, command, "-q", "-o", self.out, *words]

    def finish(self, *words: str | Path, command: str = "convert") -> Path:
        """Our own output, for the other tool to start from."""
        shutil.rmtree(self.finished, ignore_errors=True)
        subprocess.run([RIPKIT, command, "-q", "-o", self.finished, *words], stderr=subprocess.DEVNULL)
        return self.finished

    def workload(self, size: int) -> Path:
        folder = self.home / f"built{size}"
        if not folder.exists():
            subprocess.run([BUILD / "make-files", "workload", folder, str(size)], check=True)
        return folder

    def inputs_in(self, *folders: Path, parts: bool = False) -> dict[str, list[Input]]:
        """By format, from the smallest model to the largest."""
        self.finish(*folders, "--report", self.home / "report.json", *["--parts"] * parts)
        found = defaultdict(list)
        for item in json.loads((self.home / "report.json").read_text())["inputs"]:
            if item["outputs"] and item["status"] != "failed":
                models = [Path(name) for name in item["outputs"] if name.endswith(".glb")]
                found[item["format"]].append(Input(Path(item["path"]), item["format"], models[0].stat().st_size if len(models) == 1 else 0))
        return {name: sorted(items, key=lambda item: item.model_bytes) for name, items in sorted(found.items())}

    def wants(self, name: str) -> bool:
        return bool(re.search(self.only, name))

    def show(self, name: str, ours: str, beside: str, ratio: float, unit: str, target: str, memory: str = "") -> None:
        bound = float(target[1:]) if target[1:] else 0
        missed = bound and (ratio < bound if target[0] == "≥" else ratio > bound)
        print(f"| {name} | {ours} | {beside} | {ratio:.2f}{unit} | {target if bound else ''}{' **missed**' if missed else ''} | {memory} |", flush=True)

    def race(self, name: str, ours: Command, beside: str, theirs: Command, target: str = "", may_fail: bool = False) -> None:
        """With a target of ≥, which may lack its number, the ratio is one of speed; otherwise it is one of time."""
        if self.wants(name):
            mine, other = self.clock.race(ours, theirs, may_fail)
            ratio, unit = (other / mine, "x as fast") if target.startswith("≥") else (mine / other, "x the time")
            target = target if mine >= SHORTEST_WITH_TARGET else ""
            self.show(name, f"{1000 * mine:.1f} ms", beside, ratio, unit, target, f"{self.clock.peak_kilobytes(ours) / 1000:.0f} MB")

    def against_assimp(self, name: str, item: Input, targets: Command) -> None:
        for target in targets:
            if self.wants(row := f"{name} to {target}"):
                (model,) = self.finish(item.path).rglob("*.glb")
                kind = {"glb": "-fglb2", "gltf": "-fgltf2", "obj": "-fobj"}[str(target)]
                self.race(row, self.convert(item.path, "--to", target), "assimp",
                          ["assimp", "export", model, self.out / f"model.{target}", kind], "≥3")

    def pillow(self) -> Command:
        return [sys.executable, Path(__file__).with_name("pillow_resave.py"), self.finished, self.out]

    def against_copy(self, name: str, *words: str | Path, target: str = "", command: str = "convert") -> None:
        if self.wants(name):
            self.race(name, self.convert(*words, command=command), "`cp -r`",
                      ["cp", "-r", self.finish(*words, command=command), self.out], target, may_fail=True)

    def formats(self, origin: str, inputs: dict[str, list[Input]], both_ends: bool) -> None:
        for name, items in inputs.items():
            models = [item for item in items if item.model_bytes]
            if name in TEXTURED and self.wants(row := f"{name}, {origin}, all {len(items)}"):
                paths = [item.path for item in items]
                self.finish(*paths, "--to", "gltf")
                self.race(row, self.convert(*paths), "Pillow", self.pillow(), f"≥{TEXTURED[name]}")
            elif name not in TEXTURED and models:
                if both_ends and len(models) > 2:
                    self.against_assimp(f"{name}, {origin}, median", models[len(models) // 2], ["glb", "obj"])
                self.against_assimp(f"{name}, {origin}, largest", models[-1], ["glb", "obj"])

    def png_sizes(self, family: Path) -> None:
        for compression, target in ("fast", "≤1.3"), ("small", "≤1.0"):
            if self.wants(row := f"PNG size, {family.name}, {compression}"):
                ours = size_of(self.finish(family, "--to", "gltf", "--compression", compression))
                self.clock.once(self.pillow(), may_fail=False)
                self.show(row, f"{ours / 1e6:.2f} MB", "Pillow", ours / size_of(self.out), "x the size", target)

    def threads(self, name: str, *words: str | Path) -> None:
        self.race(f"-j 2, {name}", self.convert(*words, "-j", 2), "-j 1", self.convert(*words, "-j", 1), "≥1.8", may_fail=True)

    def threads_on_one_model(self, name: str, path: Path) -> None:
        """One file is written by one thread, so a second row shows how all the rest scales."""
        self.threads(name, path)
        self.race(f"-j 2, {name}, --dry-run", self.convert(path, "--dry-run", "-j", 2), "-j 1",
                  self.convert(path, "--dry-run", "-j", 1), "≥")

    def interfaces(self, name: str, path: Path) -> None:
        """The other ways in, beside `convert`."""
        convert = self.convert(path)
        for program, target in ("rip2gltf", "glb"), ("rip2obj", "obj"), ("rip2png", "png"):
            self.race(f"{program}, {name}", [BUILD / program, "-q", "-o", self.out, path], "`convert`", self.convert(path, "--to", target))
        for row, command in (("--to gltf", self.convert(path, "--to", "gltf")), ("library", [BUILD / "library-call", path]),
                             ("library with jemalloc", [*WITH_JEMALLOC, BUILD / "library-call", path]),
                             ("dump", [RIPKIT, "dump", path]), ("dump --json", [RIPKIT, "dump", "--json", path]),
                             ("preview", self.convert(path, command="preview"))):
            self.race(f"{row}, {name}", command, "`convert`", convert, "≤1.1" * row.startswith("library"))

    def obj_memory(self, name: str, path: Path) -> None:
        if self.wants(row := f"{name} to obj, memory"):
            obj, glb = (self.clock.peak_kilobytes(self.convert(path, "--to", target)) for target in ("obj", "glb"))
            self.show(row, "", "the same to glb", obj / glb, "x the memory", "≤1.2", f"{obj / 1000:.0f} MB")

    def zipped(self, folder: Path) -> Path:
        return Path(shutil.make_archive(str(self.home / f"{folder.parent.name}-{folder.name}"), "zip", folder))

    def against_unzip(self, name: str, folder: Path) -> None:
        if self.wants(name):
            archive = self.zipped(folder)
            script = 'unzip -q "$1" -d "$2/in" && exec "$3" convert -q "$2/in" -o "$2/out"'
            self.race(name, self.convert(archive), "`unzip`, then `convert`",
                      ["sh", "-c", script, "sh", archive, self.out, RIPKIT], "≥2", may_fail=True)

    def pack(self, path: Path, every: int = 1_000_000) -> Command:
        """With a small edit in the largest picture, and in `every` so many after it. The rest stay as `convert` wrote them."""
        edits = Path(tempfile.mkdtemp(dir=self.home))
        subprocess.run([RIPKIT, "convert", "-q", "--to", "png", "-o", edits, path], stderr=subprocess.DEVNULL)
        for file in sorted(edits.rglob("*.png"), key=lambda file: (-file.stat().st_size, file))[::every]:
            picture = Image.open(file).convert("RGBA")
            picture.paste(picture.crop((0, 0, 22, 22)).rotate(90), (picture.width // 3, picture.height // 3))
            picture.save(file)
        return self.convert(path, "--from", edits, command="pack")

    def copies(self, count: int, name: str, content: bytes) -> Path:
        folder = self.home / f"{count}-{name}"
        if not folder.exists():
            for number in range(count):
                (folder / f"{number // 500}").mkdir(parents=True, exist_ok=True)
                (folder / f"{number // 500}/{number}{name}").write_bytes(content)
        return folder

    def growth(self, name: str, command: Callable[[int], Command]) -> None:
        """`command` works on an input of the size that it is given."""
        if self.wants(row := f"10x the size, {name}"):
            self.race(row, command(10), "1x", command(1), "≤11")
