"""The rows of the benchmark. Each holds ripkit against something else that runs in the same minute."""
import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from timing import Clock, Command

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
RIPKIT = BUILD / "ripkit"

# Mostly pictures, so Pillow is what they are held against, and how many times as fast they should be.
TEXTURED = {"vdrift-car": 10, "vdrift-track": 10, "xbt": 20, "juiced-ddt": 20}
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
                             ("dump", [RIPKIT, "dump", path]), ("dump --json", [RIPKIT, "dump", "--json", path]),
                             ("preview", self.convert(path, command="preview"))):
            self.race(f"{row}, {name}", command, "`convert`", convert)

    def many_files(self, count: int) -> Path:
        folder = self.home / f"many{count}"
        if not folder.exists():
            mesh = (ROOT / "samples/vdrift/cars/Comet/glass.joe").read_bytes()
            for number in range(count):
                (folder / f"{number // 500}").mkdir(parents=True, exist_ok=True)
                (folder / f"{number // 500}/mesh{number}.joe").write_bytes(mesh)
        return folder

    def built(self) -> None:
        large = self.workload(10)
        inputs = self.inputs_in(large)
        self.formats("sample", {name: items for name, items in self.inputs_in(ROOT / "samples").items() if name not in TEXTURED}, False)
        # This track is nearly all geometry, so Pillow would have nothing to do.
        self.against_assimp("vdrift-track, built, largest", inputs.pop("vdrift-track")[-1], ["glb", "obj"])
        self.formats("built", inputs, False)
        for family in sorted(large.iterdir()):
            self.against_copy(f"{family.name}, built, folder", family)
            self.race(f"10x the size, {family.name}", self.convert(family), "1x", self.convert(self.workload(1) / family.name), "≤11")
            (self.threads if family.name == "fsh" else self.threads_on_one_model)(f"{family.name}, built", family)
        self.against_copy("extract, built archives", large, command="extract")
        self.interfaces("small car", ROOT / "samples/vdrift/cars/Comet/Comet.car")
        self.interfaces("large track", inputs["juiced-tdf"][-1].path)
        self.race("dump, small mesh", [RIPKIT, "dump", ROOT / "samples/vdrift/cars/Comet/glass.joe"], "`true`", ["/bin/true"])
        if self.wants(row := "10x the files"):
            self.race(row, self.convert(self.many_files(10_000)), "1x", self.convert(self.many_files(1000)), "≤11")
        if self.wants(row := "memory, 100,000 inputs"):
            few, many = (self.clock.peak_kilobytes(self.convert(self.many_files(count))) for count in (10_000, 100_000))
            self.show(row, "", "10,000", (many - few) / 90_000, " kB each", "≤1", f"{many / 1000:.0f} MB")

    def real(self, corpus: Path) -> None:
        inputs = self.inputs_in(corpus)
        with_parts = self.inputs_in(corpus / "vdrift", parts=True)
        self.formats("real", inputs | {name: with_parts[name] for name in ("vdrift-joe", "vdrift-pack")}, True)
        self.against_copy("fsh, real, nfs and nfs1", corpus / "fsh/nfs", corpus / "fsh/nfs1", target="≤1")
        for family in sorted(path for path in corpus.iterdir() if path.is_dir()):
            self.against_copy(f"{family.name}, real, folder", family)
            self.png_sizes(family)
        self.against_copy("whole corpus", corpus, target="≤5")
        self.threads("whole corpus", corpus)
        self.threads_on_one_model("vdrift-track, real, largest", inputs["vdrift-track"][-1].path)
        self.race("preview, whole corpus", self.convert(corpus, command="preview"), "`convert`", self.convert(corpus), "≤10", may_fail=True)
        self.race("preview --no-large-views, whole corpus", self.convert(corpus, "--no-large-views", command="preview"), "`convert`",
                  self.convert(corpus), "≤2.5", may_fail=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, help="real files, in the folders fsh, oot, vdrift and xbg")
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows whose name matches")
    arguments = parser.parse_args()
    print("| Work | ripkit | Beside | Ratio | Target | Peak memory |\n|---|--:|---|--:|---|--:|")
    with tempfile.TemporaryDirectory() as home:
        bench = Bench(Path(home), arguments.only)
        if arguments.corpus:
            bench.real(arguments.corpus.resolve())
        bench.built()


main()
