"""Uses the installation and the packages as others will, outside the checkout. `scripts/package-test linux` runs this."""
import os
import pty
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PACKAGES = ROOT / "build/packages"
CAR = "vdrift/cars/Comet/Comet.car"
COMMANDS = ["convert", "dump", "extract", "formats", "pack", "preview"]


def run(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(f"{words} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


class Case(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # Moved after installing, since an archive may be unpacked anywhere.
        run("cmake", "--install", ROOT / "build", "--prefix", self.home / "first")
        self.prefix = (self.home / "first").rename(self.home / "prefix")

    def car_by(self, prefix):
        run(prefix / "bin/rip2gltf", prefix / "share/doc/ripkit/samples" / CAR, "-o", self.home / "car")
        return (self.home / "car/Comet.car.glb").read_bytes()

    def options_of(self, command):
        text = run(self.prefix / "bin/ripkit", command, "--help")
        return {name for names in re.findall(r"^  (-\S+)", text, re.MULTILINE) for name in names.split(",")}


class Packages(Case):
    def assert_complete(self, prefix):
        self.assertEqual({path.name for path in prefix.rglob("*") if path.is_file()},
                         {path.name for path in self.prefix.rglob("*") if path.is_file()})
        self.assertEqual(self.car_by(prefix)[:4], b"glTF")
        self.assert_runs_on_a_bare_machine(prefix)

    def assert_runs_on_a_bare_machine(self, prefix):
        """In a root folder that has the package and glibc alone."""
        root = self.home / "bare"
        shutil.copytree(prefix, root / "usr", symlinks=True)
        for name in "lib64/ld-linux-x86-64.so.2", "lib/x86_64-linux-gnu/libc.so.6", "lib/x86_64-linux-gnu/libm.so.6":
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(f"/{name}", root / name)
        # The loader asks /proc where the program lies.
        (root / "proc/self").mkdir(parents=True)
        (root / "proc/self/exe").symlink_to("/usr/bin/ripkit")
        run("unshare", *["--map-root-user"] * (os.geteuid() != 0), "--root", root,
            "/usr/bin/ripkit", "convert", "/usr/share/doc/ripkit/samples", "-j", 2, "-o", "/out")
        self.assertTrue((root / f"out/{CAR}.glb").read_bytes() == self.car_by(self.prefix))

    def test_the_archive(self):
        archive, = PACKAGES.glob("*.tar.gz")
        shutil.unpack_archive(archive, self.home)
        self.assert_complete(self.home / archive.name.removesuffix(".tar.gz"))

    def test_the_debian_packages(self):
        for package in PACKAGES.glob("*.deb"):
            run("dpkg-deb", "--extract", package, self.home / "root")
        self.assert_complete(self.home / "root/usr")
        self.assertTrue((self.home / "root/usr/share/zsh/vendor-completions/_ripkit").exists())
        needs = run("dpkg-deb", "--field", *PACKAGES.glob("ripkit_*.deb"), "Depends")
        self.assertEqual(re.findall(r"lib[\w+.-]+", needs), ["libc6"])

    def test_every_library_that_is_compiled_in_has_its_notice(self):
        used = re.search(r'\[build]="(.*?)"', (ROOT / "scripts/install-packages").read_text(), re.DOTALL)[1]
        for name in {*re.findall(r"(\S+)-dev\b", used), "libstdc++6"} - {"libc6"}:
            self.assertIn("Copyright", (self.prefix / f"share/doc/ripkit/licenses/{name}.txt").read_text())


class Help(Case):
    def test_the_man_page_has_every_option(self):
        page = run("man", "--manpath", self.prefix / "share/man", "rip2obj")
        for command in COMMANDS:
            section = re.search(rf"^{command.upper()}\n(.*?)^\S", page, re.MULTILINE | re.DOTALL)[1]
            self.assertLessEqual(self.options_of(command) - {"-h", "--help"}, set(re.findall(r"-[\w-]+", section)))

    def bash_offers(self, line):
        script = """source /usr/share/bash-completion/bash_completion
                    source "$1/share/bash-completion/completions/ripkit"
                    COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3))
                    _ripkit
                    echo "${COMPREPLY[@]}" """
        return set(run("bash", "-c", script, "bash", self.prefix, line, *line.split(" "), cwd=self.home).split())

    def zsh_offers(self, line):
        """Types the line and Ctrl-D, which lists the completions."""
        (self.home / ".zshrc").write_text(f"""fpath=({self.prefix}/share/zsh/site-functions $fpath)
            autoload compinit && compinit -u
            PS1= LISTMAX=1000
            offer() {{ BUFFER='{line}'; CURSOR=$#BUFFER; zle list-choices; zle -R; exit }}
            zle -N zle-line-init offer""")
        screen, terminal = pty.openpty()
        with subprocess.Popen(["setsid", "--ctty", "zsh", "-di"], stdin=terminal, stdout=terminal, stderr=terminal,
                              cwd=self.home, env={"ZDOTDIR": self.home, "PATH": os.defpath, "TERM": "vt100"}):
            os.close(terminal)
            drawn = b""
            with self.assertRaises(OSError), open(screen, "rb", buffering=0) as reader:
                while True:
                    drawn += reader.read(4096)
        return set(re.findall(r"[\w-]+", re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", " ", drawn.decode())))

    def test_completions(self):
        for offers in self.bash_offers, self.zsh_offers:
            with self.subTest(offers.__name__):
                self.assertLessEqual(set(COMMANDS), offers("ripkit "))
                for command in COMMANDS:
                    self.assertLessEqual(self.options_of(command), offers(f"ripkit {command} -"))
                self.assertNotIn("--force", offers("ripkit dump --f"))
                self.assertLessEqual({"glb", "gltf", "obj", "png"}, offers("rip2obj --to "))
                self.assertIn("vdrift-joe", offers("ripkit dump --format vdrift-"))
                self.assertIn("prefix", offers("ripkit convert -q "))
                self.assertIn("prefix", offers("ripkit pack --from "))


class Library(Case):
    def configure_example(self, *settings):
        source = shutil.copytree(HERE / "example", self.home / "example")
        run("cmake", "-G", "Ninja", "-S", source, "-B", self.home / "build", *settings)

    def assert_example_works(self):
        run(self.home / "build/to-glb", ROOT / "samples" / CAR, cwd=self.home)
        self.assertTrue((self.home / "Comet.car.glb").read_bytes() == self.car_by(self.prefix))

    def test_find_package(self):
        self.configure_example(f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", self.home / "build")
        self.assert_example_works()

    def test_fetch_content(self):
        """Of the last commit. The library's units share their settings, so two are compiled, and the rest come ready."""
        commit = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        self.configure_example(f"-DRIPKIT_GIT_URL={ROOT.as_uri()}", f"-DRIPKIT_GIT_TAG={commit}", "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF")
        *steps, link = run("ninja", "-t", "commands", "to-glb", cwd=self.home / "build").splitlines()
        chosen = [step for step in steps if re.search(r" -c \S*(cmake_pch|main\.cpp|formats_zip|system_posix)", step)]
        self.assertEqual(len(chosen), 4)
        for step in chosen:
            (self.home / "build" / re.search(r" -o (\S+)", step)[1]).parent.mkdir(parents=True, exist_ok=True)
            run("sh", "-c", step, cwd=self.home / "build")
        shutil.copy(next(self.prefix.rglob("libripkit.a")), self.home / "build/_deps/ripkit-build/src")
        run("sh", "-c", link, cwd=self.home / "build")
        self.assert_example_works()
        run("cmake", "--install", self.home / "build", "--prefix", self.home / "theirs")
        self.assertFalse((self.home / "theirs").exists())

    def test_a_program_keeps_its_own_stb_and_tinygltf(self):
        run("c++", "-std=c++23", HERE / "own_libraries.cpp", "-I", self.prefix / "include", "-o", self.home / "own",
            *self.prefix.rglob("libripkit.a"), "-ltinygltf", "-lstb", "-ldeflate", "-lisal", "-lminizip", "-lz")
        self.assertEqual(run(self.home / "own", ROOT / "samples" / CAR), "BMP: 255 0 128\nglTF: made by ripkit\n")

    def test_an_older_compiler_is_refused_in_one_sentence(self):
        old = self.home / "c++"
        old.write_text('#!/bin/sh\nexec c++ -w -U__GNUC__ -D__GNUC__=15 "$@"\n')
        old.chmod(0o755)
        with self.assertRaisesRegex(AssertionError, r"ripkit needs GCC 16 or later, but\s+\S+\s+is\s+15"):
            run("cmake", "-S", ROOT, "-B", self.home / "build", f"-DCMAKE_CXX_COMPILER={old}")

    def test_the_headers_need_only_glm(self):
        for header in (self.prefix / "include/ripkit").rglob("*.hpp"):
            for name in re.findall(r'#include [<"](.+)[>"]', header.read_text()):
                self.assertRegex(name, r"^(\w+|glm/.+|ripkit/.+)$", header)

    def test_the_manual_shows_the_example(self):
        for file in (HERE / "example").iterdir():
            self.assertIn(file.read_text(), (ROOT / "docs/library.md").read_text())


if __name__ == "__main__":
    unittest.main()
