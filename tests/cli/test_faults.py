"""No fault may leave a partial file under a final name, lose a file, or pass as success."""
import os
import pty
import resource
import signal
import subprocess
import time
import unittest

from harness import Case, command, joe, pack, posix_only


def without_root():
    """Root ignores permissions, unless it gives up that power."""
    return ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


@posix_only
class Faults(Case):
    def start(self, *words):
        return self.enterContext(subprocess.Popen(command(*words), cwd=self.home, stderr=subprocess.PIPE))

    def start_and_stall(self, *words):
        """A batch of 600 that is held in the middle, because nobody reads its messages."""
        self.put({f"in/{'long name ' * 12}{number:04}.joe": joe() for number in range(600)})
        process = self.start("convert", "in", "--verbose", *words)
        while not any((self.home / "out").glob("*.glb")):
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process

    def assert_whole(self):
        self.ripkit("convert", "in", "-o", "clean", "-q")
        self.assertTrue({name: data for name, data in self.tree().items() if name[0] != "."} == self.tree("clean"))

    def test_a_full_disk(self):
        self.put({"in/large.joe": joe(triangles=9000), "in/small.joe": joe(), "out/large.joe.glb": "earlier"})
        run = self.ripkit("convert", "in", "--force", code=1,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)))
        self.assertIn("large.joe.glb: cannot write", run.said)
        self.assertEqual(self.names(), ["large.joe.glb", "small.joe.glb"])
        self.assertEqual(self.read("out/large.joe.glb"), b"earlier")

    def test_a_full_disk_under_the_report_or_standard_output(self):
        self.put({"a.joe": joe()})
        self.assertIn("No space left", self.ripkit("convert", "a.joe", "--report", "/dev/full", code=1).said)
        with open("/dev/full", "wb") as full:
            self.assertIn("No space left", self.ripkit("dump", "a.joe", stdout=full, code=1).said)

    def test_a_read_only_output_folder_and_unreadable_inputs(self):
        self.put({"in/a.joe": joe(), "in/secret.joe": joe(), "in/shut/b.joe": joe()})
        (self.home / "out").mkdir(mode=0o555)
        for name in "in/secret.joe", "in/shut":
            (self.home / name).chmod(0)
        run = subprocess.run(without_root() + command("convert", "in"), cwd=self.home, capture_output=True, text=True)
        self.assertEqual((run.returncode, run.stderr.count("Permission denied"), self.names()), (1, 3, []))

    def test_an_output_folder_that_vanishes(self):
        process = self.start_and_stall()
        (self.home / "out").rename(self.home / "moved")
        self.assertIn(b"cannot write", process.communicate()[1])
        self.assertEqual(process.returncode, 1)

    def test_an_input_that_shrinks(self):
        self.put({"in/z.joe": joe()})
        process = self.start_and_stall()
        os.truncate(self.home / "in/z.joe", 20)
        self.assertIn(b"became shorter", process.communicate()[1])
        self.assertEqual(process.returncode, 1)
        self.assertNotIn("z.joe.glb", self.names())

    def test_a_closed_pipe_does_not_stop_a_batch(self):
        process = self.start_and_stall()
        process.stderr.close()
        self.assertEqual(process.wait(), 0)
        self.assert_whole()

    def test_a_closed_pipe_ends_a_dump_quietly(self):
        self.put({"a.joe": joe()})
        reading, writing = os.pipe()
        os.close(reading)
        self.assertEqual(self.ripkit("dump", "a.joe", stdout=writing, code=-signal.SIGPIPE).said, "")
        os.close(writing)

    def test_ctrl_c_leaves_only_whole_files_and_resumes(self):
        process = self.start_and_stall()
        process.send_signal(signal.SIGINT)
        self.assertIn(b"interrupted", process.communicate()[1])
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertLess(len(self.names()), 600)
        self.assertEqual(list((self.home / "out").glob(".*")), [])
        self.ripkit("convert", "in", "--skip-existing", "-q")
        self.assert_whole()

    def test_a_kill_leaves_only_whole_files_and_resumes(self):
        process = self.start_and_stall()
        process.kill()
        process.wait()
        self.ripkit("convert", "in", "--skip-existing", "-q")
        self.assert_whole()

    def test_two_runs_into_one_folder(self):
        self.put_samples()
        runs = [self.start("convert", "in", "-q") for _ in range(4)]
        self.assertEqual([(run.communicate()[1], run.returncode) for run in runs], [(b"", 0)] * 4)
        self.assertEqual(list((self.home / "out").rglob(".*")), [])
        self.assert_whole()

    def test_the_output_folder_inside_the_input_is_no_input(self):
        self.put({"in/p.jpk": pack([("inner.jpk", pack([("m.joe", joe())]))])})
        for _ in range(2):
            self.ripkit("extract", "in", "-o", "in/out")
        self.assertEqual(self.names("in"), ["out/p_jpk/inner.jpk", "p.jpk"])

    def test_an_input_is_never_written_to(self):
        self.put({"in/a.joe": joe(1), "in/a.joe.glb": joe(2)})
        self.ripkit("convert", "in/a.joe", "-o", "x.glb", "--report", "in/a.joe", code=1)
        self.assertIn("is an input", self.ripkit("convert", "in", "-o", "in", "--force", code=1).said)
        self.assertEqual((self.read("in/a.joe"), self.read("in/a.joe.glb")), (joe(1), joe(2)))

    def test_link_loops_and_fifos(self):
        self.put({"in/sub/a.joe": joe()})
        (self.home / "in/sub/up").symlink_to("..")
        (self.home / "in/self.joe").symlink_to("self.joe")
        os.mkfifo(self.home / "in/pipe.joe")
        self.ripkit("convert", "in")
        self.assertEqual(self.names(), ["sub/a.joe.glb"])
        self.assertIn("not a regular file", self.ripkit("convert", "in/pipe.joe", code=1).said)

    def test_a_terminal_gets_a_progress_bar(self):
        self.put({"in/a.joe": joe(), "in/b.joe": joe()})
        screen, terminal = pty.openpty()
        self.ripkit("convert", "in", stderr=terminal)
        os.close(terminal)
        self.assertRegex(os.read(screen, 4096), rb"\[#+ *\] \d/2")
        os.close(screen)


if __name__ == "__main__":
    unittest.main()
