import subprocess
import unittest

from harness import PROGRAMS, SAMPLES, Case, posix_only


class Samples(Case):
    def test_every_family_converts(self):
        for family in (path for path in SAMPLES.iterdir() if path.is_dir()):
            report = self.report("convert", family, "--strict", "--allow", "unconfirmed")
            self.assertTrue(any(item["outputs"] for item in report["inputs"]), family)

    @posix_only
    def test_are_what_the_builders_make(self):
        subprocess.run([PROGRAMS / "make-files", "samples", self.home / "made"], check=True)
        made, committed = self.tree("made"), self.tree(SAMPLES)
        self.assertEqual([name for name in made | committed if made.get(name) != committed.get(name)], ["README.md"])


if __name__ == "__main__":
    unittest.main()
