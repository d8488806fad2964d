"""Uses the gallery in headless Chromium, through its DevTools pipe."""
import functools
import http.server
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "cli"))
from harness import Case, joe, pack, shapes

MARKUP = "<img src=x onerror=window.hacked=1>\"'><script>window.hacked=1<\\script>&amp;"
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
CUT = joe()[:30]


def mesh(triangles):
    faces = b"".join(struct.pack("<9H", 3 * i, 3 * i + 1, 3 * i + 2, *[0] * 6) for i in range(len(triangles)))
    corners = b"".join(struct.pack("<3f", *corner) for triangle in triangles for corner in triangle)
    return (struct.pack("<4sIII", b"IDP2", 3, len(triangles), 1) + faces + struct.pack("<III", 3 * len(triangles), 1, 1) + corners
            + struct.pack("<5f", 0, 0, 1, 0, 0))


def track(folder, model, texture=""):
    return {f"{folder}/track.txt": "start position 0 = 0,0,0\n", f"{folder}/objects/a.joe": model,
            f"{folder}/objects/objects.txt": "[object.0.body]\nmodel = a.joe\n" + (texture and f"texture = {texture}\n")}


class Browser:
    def __init__(self, profile):
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", f"--user-data-dir={profile}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh",
                                         shutil.which("chromium"), *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.session, self.calls = {}, 0
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)

    def call(self, method, **params):
        self.calls += 1
        self.process.stdin.write(json.dumps({"id": self.calls, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            reply = json.loads(b"".join(iter(lambda: self.process.stdout.read(1) or b"\0", b"\0")))
            if reply.get("id") == self.calls:
                return reply.get("result", {})

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        return reply.get("result", {}).get("value")

    def wait_for(self, expression):
        for _ in range(1200):
            if self.value(expression):
                return
            time.sleep(0.05)
        raise AssertionError(f"never true: {expression}")

    def open(self, url):
        self.call("Page.navigate", url="about:blank")
        self.wait_for("location.href == 'about:blank'")
        self.call("Page.navigate", url=url)
        self.wait_for("document.readyState == 'complete' && document.title.endsWith('ripkit gallery')")

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def press(self, *keys):
        for key in keys:
            code = KEY_CODES.get(key, 0)
            text = "\r" if key == "Enter" else "" if code else key
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text, windowsVirtualKeyCode=code)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def click(self, selector):
        """With the mouse, in the middle of the element."""
        x, y = self.value(f"""{{ const node = document.querySelector({selector!r}); node.scrollIntoView({{block: "nearest"}});
                                const box = node.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}""")
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()


class Gallery(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.addClassCleanup(cls.browser.close)

    def open(self, address=""):
        self.browser.open((self.home / "out/index.html").as_uri() + address)

    def setUp(self):
        super().setUp()
        self.browser.resize(1000, 700)

    def texts(self, selector):
        return self.browser.value(f"Array.from(document.querySelectorAll({selector!r}), node => node.textContent)")

    def titles(self):
        return self.texts(".card h2")

    def search(self, text):
        self.browser.value(f"document.forms[0].q.value = {text!r}; document.forms[0].oninput()")
        return self.titles()

    def picture(self, selector="#stage img"):
        """Its path below OUT, its width and its height, once it has loaded."""
        node = f"document.querySelector({selector!r})"
        self.browser.wait_for(f"{node}.complete")
        return self.browser.value(f"[{node}.getAttribute('src'), {node}.naturalWidth, {node}.naturalHeight]")

    def test_every_image_is_a_tile_that_is_found_and_opens_at_full_size(self):
        self.put({"in/many.fsh": shapes([f"t{number:03}" for number in range(209)]), "in/big.fsh": shapes(["wall", "door"], 400)})
        self.ripkit("preview", "in")
        self.open()
        self.assertEqual((self.titles(), self.texts(".contents")), (["big.fsh", "many.fsh"], ["2 images", "209 images"]))
        self.browser.click(".card:nth-child(2) .cover")
        self.browser.wait_for("scrollTo(0, 1e6), document.querySelectorAll('.card').length == 209")
        self.assertEqual(self.titles()[-1], "208_t208")
        self.browser.click("#leave")
        self.browser.press("/", *"DOOR")
        self.assertEqual(self.titles(), ["001_door"])
        self.assertEqual(self.picture(".card img")[1:], [200, 200])
        self.browser.click(".card .cover")
        self.assertEqual(self.picture(), ["previews/big_fsh/001_door.png", 400, 400])
        self.browser.click("#views button:last-child")
        self.picture()
        self.assertEqual(self.browser.value("document.querySelector('#stage img').clientWidth"), 400)

    def test_the_viewer_steps_by_keyboard_and_back_keeps_the_place(self):
        self.put({f"in/{number:03}.joe": joe() for number in range(70)})
        self.ripkit("preview", "in", "--size", "32", "--no-large-views")
        self.ripkit("convert", "in/065.joe", "--preview")
        self.open()
        self.browser.wait_for("scrollTo(0, 1e6), document.querySelectorAll('.card').length == 70")
        self.browser.value("document.querySelectorAll('.card h2 a')[65].focus()")
        place = self.browser.value("scrollY")
        self.browser.press("Enter")
        self.assertEqual(self.texts("#views button"), ["corner", "rear", "top"])
        self.browser.press("ArrowUp")
        name, _, height = self.picture()
        self.assertEqual(name, "previews/065.joe~top.jpg")
        self.assertGreater(height, 360)
        self.browser.press("ArrowRight", "ArrowRight", "ArrowLeft")
        self.assertEqual((self.texts("#viewer-title, #position"), self.picture()[0]), (["066.joe", "67 of 70"], "previews/066.joe.png"))
        self.browser.click("#previous")
        self.assertEqual(self.texts("#viewer-title"), ["065.joe"])
        for leave in lambda: self.browser.value("history.back()"), lambda: self.browser.press("Enter", "Escape"):
            leave()
            self.browser.wait_for("!viewer.open && !location.hash")
            self.assertEqual(self.browser.value("[scrollY, document.activeElement.textContent]"), [place, "065.joe"])

    def test_an_archive_is_one_card_and_back_returns_to_it(self):
        self.put({f"in/{number:03}.fsh": shapes(["only"]) for number in range(70)})
        self.put({"in/z.jpk": pack([("a.joe", joe()), ("b.joe", joe(triangles=2))])})
        self.ripkit("preview", "in", "--select", "*", "--no-large-views")
        self.open()
        self.browser.wait_for("scrollTo(0, 1e6), document.querySelectorAll('.card').length == 71")
        self.assertEqual(self.picture(".archive img")[0], "previews/z_jpk/b.joe.png")
        place = self.browser.value("scrollTo(0, 1e6), scrollY")
        self.browser.click(".archive .cover")
        self.assertEqual(self.titles(), ["a.joe", "b.joe"])
        self.browser.value("history.back()")
        self.browser.wait_for("!location.hash && document.querySelector('.archive') != null")
        self.assertEqual(self.browser.value("[scrollY, document.activeElement.textContent]"), [place, "z.jpk"])

    def test_an_interior_opens_at_its_spawn_and_a_stray_is_not_framed(self):
        floor = [(-9, -9, -1), (9, -9, -1), (0, 9, -1)]
        ceiling = [(x, y, 5) for x, y, _ in reversed(floor)]
        stray = [(x / 90 + 9000, y / 90, z) for x, y, z in floor]
        self.put(track("in/hall", mesh([floor, ceiling])) | track("in/yard", mesh([floor, stray])))
        self.ripkit("preview", "in")
        self.open("#open=hall/track.txt")
        self.assertEqual(self.picture()[0], "previews/hall/track.txt~spawn.jpg")
        self.open("#open=yard/track.txt&view=top")
        self.assertGreater(min(self.picture()[1:]), 400)

    def test_titles_name_the_thing(self):
        self.put_samples("oot", "in/0x01-Shrine")
        for old in (self.home / "in/0x01-Shrine").glob("shrine_*"):
            old.rename(old.with_name(old.name.removeprefix("shrine_")))
        self.put(track("in/monza", joe()) | {"in/a/body.joe": joe(), "in/b/body.joe": joe(), "in/b/wing.joe": joe()})
        self.ripkit("preview", "in", "--no-large-views", "--size", "16")
        self.open()
        self.assertEqual(self.titles(), ["penguin.zobj", "0x01-Shrine", "a/body.joe", "b/body.joe", "wing.joe", "monza"])

    def test_search_ranks_names_takes_wildcards_and_codes_and_lives_in_the_address(self):
        self.put({f"in/{name}": joe() for name in ("a/apple.joe", "b/left.joe", "cycles/x.joe", "z/LE.joe")})
        self.put(track("in/monza", joe(), "lost.png") | {"in/cut.joe": CUT})
        self.ripkit("preview", "in", "--no-large-views", "--size", "16", code=1)
        self.open()
        self.assertEqual(self.search("LE")[:4], ["LE.joe", "left.joe", "apple.joe", "x.joe"])
        self.assertEqual([self.search(text) for text in ("l?.joe", "l*.joe", "cyc*/*", "missing-companion", "le .joe a/", "*a" * 40 + "!")],
                         [["LE.joe"], ["left.joe", "LE.joe"], ["x.joe"], ["monza"], ["apple.joe"], []])
        self.search("")
        self.browser.press("/", "t", "Tab", "Tab", "ArrowDown")
        self.assertEqual(self.browser.value("location.hash"), "#q=t&status=problems")
        self.open("#q=t&status=problems")
        self.assertCountEqual(self.titles(), ["cut.joe", "monza"])
        self.assertEqual(self.browser.value("document.forms[0].q.value"), "t")
        self.open("#format=vdrift-track")
        self.assertEqual(self.titles(), ["monza"])

    def test_warnings_stand_before_notes_and_are_not_cut(self):
        self.put(track("in/monza", joe(), "x" * 150 + ".png"))
        self.ripkit("preview", "in", "--view", "camera", "--no-large-views")
        self.open("#status=problems&open=monza/track.txt")
        levels = self.texts("dialog .messages b")
        self.assertEqual((levels[0], levels[-1], levels), ("warning", "note", sorted(levels, reverse=True)))
        self.assertIn("x" * 150, " ".join(self.texts("dialog .messages li")))
        self.assertTrue(self.browser.value("""[...document.querySelectorAll(".messages, .messages li")].every(
            node => node.scrollHeight <= node.clientHeight && node.scrollWidth <= node.clientWidth)"""))

    def test_two_runs_give_one_page_that_works_from_a_static_host(self):
        self.put({"in/wall #1%.joe": joe(), "in/sub/b.fsh": shapes(["only"])})
        for name in "in/wall #1%.joe", "in/sub":
            self.ripkit("convert", self.home / name, "--root", self.home / "in", "--preview")
        handler = type("Quiet", (http.server.SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=self.home)))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.shutdown)
        self.browser.open(f"http://127.0.0.1:{server.server_port}/out/")
        self.assertEqual(self.titles(), ["b.fsh", "wall #1%.joe"])
        self.assertEqual([self.picture(f".card:nth-child({number}) img")[1] for number in (1, 2)], [1, 320])
        self.browser.click(".card .output")
        self.browser.wait_for("document.contentType == 'image/png' && location.pathname == '/out/sub/b_fsh/000_only.png'")

    def test_markup_in_names_and_messages_is_inert(self):
        self.put({f"in/{MARKUP}.joe": joe()} | track("in/t", joe(), "</li></script><script>window.hacked=1</script>"))
        self.ripkit("convert", "in", "--preview", "--no-large-views")
        self.open("#open=t/track.txt")
        self.assertIn(f"{MARKUP}.joe", self.titles())
        self.assertIn("</li></script><script>", " ".join(self.texts("dialog li")))
        self.assertEqual(self.browser.value("[typeof hacked, document.scripts.length, document.images.length]"), ["undefined", 2, 3])

    def store(self, lines):
        """Adds cards to the page, as an edit would."""
        start = b'data-version="1">\n'
        self.put({"out/index.html": self.read("out/index.html").replace(start, start + "".join(f"{line}\n" for line in lines).encode())})

    def test_damaged_cards_cost_no_others_and_links_stay_below_the_page(self):
        self.put({"a.joe": joe()})
        self.ripkit("preview", "a.joe", "--no-large-views")
        links = "javascript:void 0", "/a.png", "../a.png", "a/%2E%2e/%2e./b.png"
        self.store(["b {", "%zz {}", 'c {"title": "c", "tiles": 1, "messages": [null, 2]}',
                    *("d " + json.dumps({"title": "d", "tiles": [{"output": link, "thumbnail": link}]}) for link in links)])
        self.open()
        self.assertEqual((self.titles(), self.texts(".output"), self.browser.value("document.images.length")), ([*"cdddd", "a.joe"], [], 1))

    def test_ten_thousand_cards_are_made_only_as_needed_and_fit_a_phone(self):
        self.put({"a.joe": joe()})
        self.ripkit("preview", "a.joe")
        self.store(f"{number} " + json.dumps({"title": f"{'x' * 90}{number}"}) for number in range(10_000))
        self.browser.resize(320, 640)
        self.open()
        self.assertEqual(self.texts("output"), ["10001 of 10001"])
        self.assertLess(len(self.titles()), 200)
        self.assertEqual(self.search("x9999"), ["x" * 90 + "9999"])
        self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), 320)
        self.open("#open=a.joe")
        self.assertEqual(self.browser.value("[viewer.scrollWidth <= 320, viewer.scrollHeight <= 640]"), [True, True])


if __name__ == "__main__":
    unittest.main()
