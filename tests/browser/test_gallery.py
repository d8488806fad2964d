"""Uses the gallery in headless Chromium, through its DevTools pipe."""
import json
import os
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "cli"))
from harness import Case, joe

MARKUP = "<img src=x onerror=window.hacked=1>\"'><script>window.hacked=1<\\script>&amp;"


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
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True).get("result", {}).get("value")

    def wait_for(self, expression):
        for _ in range(1200):
            if self.value(expression):
                return
            time.sleep(0.05)
        raise AssertionError(f"never true: {expression}")

    def open(self, path):
        self.call("Page.navigate", url=path.as_uri())
        self.wait_for("document.readyState == 'complete' && document.title == 'ripkit gallery'")

    def press(self, *keys):
        for key in keys:
            code = {"Tab": 9, "Enter": 13, "Backspace": 8}.get(key, 0)
            text = "\r" if key == "Enter" else "" if code else key
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text, windowsVirtualKeyCode=code)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()


class Gallery(Case):
    def setUp(self):
        super().setUp()
        self.browser = Browser(self.home / "profile")
        self.addCleanup(self.browser.close)

    def shown(self):
        return self.browser.value("Array.from(document.querySelectorAll('h2'), name => name.textContent)")

    def test_filters_and_links_work_by_keyboard(self):
        self.put_samples("vdrift")
        self.put({"in/broken.joe": joe()[:30], "in/wall #1.joe": joe()})
        self.ripkit("convert", "in", "--preview", "--to", "gltf", code=1)
        self.browser.open(self.home / "out/index.html")
        self.assertEqual(len(self.shown()), 4)
        self.browser.press("/", *"JOE")
        self.assertEqual(self.shown(), ["in/broken.joe", "in/wall #1.joe"])
        self.browser.press(*["Backspace"] * 3, "Tab", *"vdrift-j")
        self.assertEqual(self.shown(), ["in/broken.joe", "in/wall #1.joe"])
        self.browser.press("Tab", "o")
        self.assertEqual(self.shown(), ["in/wall #1.joe"])
        self.browser.wait_for("document.images[0].naturalWidth == 320")
        self.assertEqual(self.browser.value("document.links[1].href"), (self.home / "out/wall #1.joe.gltf").as_uri())
        self.browser.press("Tab", "Enter")
        self.browser.wait_for("document.contentType == 'image/png' && document.images[0].naturalWidth == 320")

    def test_markup_in_names_and_messages_is_inert(self):
        self.put({f"in/{MARKUP}.joe": joe(), "in/objects/a.joe": joe(),
                  "in/objects/objects.txt": "[object.0.body]\nmodel = a.joe\ntexture = </li></script><script>window.hacked=1</script>"})
        self.ripkit("convert", "in", "--preview")
        self.browser.open(self.home / "out/index.html")
        self.assertIn(f"in/{MARKUP}.joe", self.shown())
        self.assertIn("</li></script><script>", self.browser.value("document.querySelector('li').textContent"))
        self.assertEqual(self.browser.value("[typeof hacked, document.scripts.length, document.images.length]"), ["undefined", 1, 2])

    def test_a_long_page_loads_lazily_and_fits_a_phone(self):
        self.put({f"in/{'x' * 90}{number}.joe": joe() for number in range(600)})
        self.ripkit("preview", "in", "--size", "32")
        self.browser.call("Emulation.setDeviceMetricsOverride", width=320, height=640, deviceScaleFactor=1, mobile=False)
        self.browser.open(self.home / "out/index.html")
        self.browser.wait_for("document.images[0].naturalWidth")
        self.assertEqual(self.browser.value("document.images[599].naturalWidth"), 0)
        self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), 320)


if __name__ == "__main__":
    unittest.main()
