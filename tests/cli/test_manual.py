"""The manual says what the programs do."""
import os
import re
import subprocess
import unittest

from harness import PROGRAMS, ROOT, Case, posix_only, unsanitized

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


class Manual(Case):
    @posix_only
    @unsanitized
    def test_the_commands_of_the_readme_and_the_recipes_run(self):
        self.put_samples(to="samples")
        (self.home / "build").symlink_to(PROGRAMS)
        text = "".join((ROOT / name).read_text() for name in ("README.md", "docs/usage.md", "docs/pipelines.md", "docs/modding.md",
                                                             "scripts/demo"))
        lines = [line for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL) for line in block.splitlines()]
        # Of the scripts, one is running this test, and the other's last line is all that is its own.
        lines = [line for line in lines if not line.startswith("scripts/")] + text.splitlines()[-1:]
        self.assertGreater(len(lines), 12)
        for line in lines:
            run = subprocess.run(["bash", "-eo", "pipefail", "-c", line], cwd=self.home, capture_output=True, text=True,
                                 env={**os.environ, "PATH": f"{PROGRAMS}:{os.environ['PATH']}"})
            self.assertEqual(run.returncode, 0, line + "\n" + run.stderr)
        self.assertLessEqual({"blue.obj", "index.html", "look/index.html"}, set(self.names()))
        self.assertEqual(self.names("packed"), ["nfs-tracks/lake0.qfs"])

    def test_every_option_is_described(self):
        usage = (ROOT / "docs/usage.md").read_text()
        for name in "convert", "preview", "extract", "pack", "dump":
            options = set(re.findall(r"--[a-z-]+", self.ripkit(name, "--help").stdout.decode()))
            self.assertEqual(options - set(re.findall(r"--[a-z-]+", usage)), set())

    def test_every_code_is_described(self):
        codes = re.search(r"one of (.*)", self.ripkit("convert", "x", "--allow", "none", code=2).said)[1].split(", ")
        self.assertEqual([code for code in codes if f"| `{code}` |" not in (ROOT / "docs/reports.md").read_text()], [])

    def test_links_lead_somewhere(self):
        self.assertEqual([(page.name, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
                          if not (page.parent / link).exists()], [])


if __name__ == "__main__":
    unittest.main()
