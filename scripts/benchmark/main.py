"""The rows of the benchmark."""
import argparse
import tempfile
from pathlib import Path

from bench import RIPKIT, ROOT, TEXTURED, Bench

SAMPLES = ROOT / "samples"


def built_rows(bench: Bench) -> None:
    large = bench.workload(10)
    inputs = bench.inputs_in(large)
    bench.formats("sample", {name: items for name, items in bench.inputs_in(SAMPLES).items() if name not in TEXTURED}, False)
    # This track is nearly all geometry, so Pillow would have nothing to do.
    bench.against_assimp("vdrift-track, built, largest", inputs.pop("vdrift-track")[-1], ["glb", "obj"])
    bench.formats("built", inputs, False)
    for family in sorted(large.iterdir()):
        bench.against_copy(f"{family.name}, built, folder", family)
        bench.growth(family.name, lambda size: bench.convert(bench.workload(size) / family.name))
        (bench.threads if family.name == "fsh" else bench.threads_on_one_model)(f"{family.name}, built", family)
    bench.against_copy("extract, built archives", large, command="extract")
    bench.interfaces("small car", SAMPLES / "vdrift/cars/Comet/Comet.car")
    bench.interfaces("large track", inputs["juiced-tdf"][-1].path)
    bench.obj_memory("large track", inputs["juiced-tdf"][-1].path)
    bench.race("dump, small mesh", [RIPKIT, "dump", SAMPLES / "vdrift/cars/Comet/glass.joe"], "`true`", ["/bin/true"])


def growth_rows(bench: Bench) -> None:
    def copies(sample: str, count: int) -> Path:
        return bench.copies(count, Path(sample).name, (SAMPLES / sample).read_bytes())

    mesh = "vdrift/cars/Comet/glass.joe"
    bench.growth("files", lambda size: bench.convert(copies(mesh, 1000 * size)))
    bench.growth("zip", lambda size: bench.convert(bench.zipped(bench.workload(size) / "fsh")))
    bench.growth("objects", lambda size: bench.convert(copies("oot/penguin.zobj", 50 * size)))
    bench.growth("--merge", lambda size: bench.convert(copies("oot/penguin.zobj", 50 * size), "--merge"))
    bench.growth("--to dds", lambda size: bench.convert(bench.workload(size) / "fsh", "--to", "dds"))
    bench.growth("pack", lambda size: bench.pack(copies("fsh/track.qfs", 20 * size), every=2))
    bench.growth("preview", lambda size: bench.convert(copies(mesh, 20 * size), command="preview"))
    if bench.wants(row := "memory, 100,000 inputs"):
        few, many = (bench.clock.peak_kilobytes(bench.convert(copies(mesh, count))) for count in (10_000, 100_000))
        bench.show(row, "", "10,000", (many - few) / 90_000, " kB each", "≤1", f"{many / 1000:.0f} MB")


def real_rows(bench: Bench, corpus: Path) -> None:
    inputs = bench.inputs_in(corpus)
    with_parts = bench.inputs_in(corpus / "vdrift", parts=True)
    bench.formats("real", inputs | {name: with_parts[name] for name in ("vdrift-joe", "vdrift-pack")}, True)
    for family in sorted(path for path in corpus.iterdir() if path.is_dir()):
        target = {"vdrift": "≤4", "xbg": "≤6", "oot": "≤5"}.get(family.name, "")
        bench.against_copy(f"{family.name}, real, folder", family, target=target)
        bench.png_sizes(family)
    bench.against_copy("vdrift cars, real, folder", corpus / "vdrift/data/cars", target="≤9")
    bench.against_copy("--to dds, real, XBT files", *corpus.glob("xbg/**/*.xbt"), "--to", "dds", target="≤1.5")
    bench.against_copy("whole corpus", corpus, target="≤5")
    bench.against_unzip("zip, real, vdrift", corpus / "vdrift/data")
    bench.against_unzip("zip, real, oot", corpus / "oot")
    bench.threads("whole corpus", corpus)
    bench.threads_on_one_model("vdrift-track, real, largest", inputs["vdrift-track"][-1].path)
    whole = bench.convert(corpus)
    bench.race("preview, whole corpus", bench.convert(corpus, command="preview"), "`convert`", whole, "≤10", may_fail=True)
    bench.race("preview --no-large-views, whole corpus", bench.convert(corpus, "--no-large-views", command="preview"),
               "`convert`", whole, "≤2.5", may_fail=True)
    parts = [item.path for item in inputs["xbg"]]
    bench.race("--merge, real, xbg", bench.convert(*parts, "--merge"), "`convert`", bench.convert(*parts))


def pack_rows(bench: Bench, corpus: Path) -> None:
    if bench.wants(row := "pack, real, TR020.QFS"):
        archive = corpus / "fsh/nfs/TR020.QFS"
        (unpacked,) = bench.finish(archive, command="extract").rglob("*.QFS")
        bench.race(row, bench.pack(archive), "`gzip -6`", ["gzip", "-6", "-c", unpacked], "≥2")
        bench.clock.once(bench.pack(archive), may_fail=False)
        size = (bench.out / archive.name).stat().st_size
        bench.show(f"{row}, size", f"{size} bytes", "EA's file", size / archive.stat().st_size, "x the size", "≤1")
    for row, path, target in (("pack, real, XBT of 2048 x 2048", corpus / "xbg/fc4/rogu_torso_d.xbt", "≤2"),
                              ("pack, real, fsh folder", corpus / "fsh", ""), ("pack, real, oot folder", corpus / "oot", "")):
        if bench.wants(row):
            bench.race(row, bench.pack(path), "`convert`", bench.convert(path, "--to", "png"), target, may_fail=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, help="real files, in a folder for each family")
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows whose name matches")
    arguments = parser.parse_args()
    print("| Work | ripkit | Beside | Ratio | Target | Peak memory |\n|---|--:|---|--:|---|--:|")
    with tempfile.TemporaryDirectory() as home:
        bench = Bench(Path(home), arguments.only)
        if arguments.corpus:
            real_rows(bench, arguments.corpus.resolve())
            pack_rows(bench, arguments.corpus.resolve())
        built_rows(bench)
        growth_rows(bench)


main()
