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
        self.assertEqual(self.names("made"), [name for name in self.names(SAMPLES) if name != "README.md"])


if __name__ == "__main__":
    unittest.main()
