import re
import unittest
from urllib.parse import unquote

from harness import Case, joe, pack, png_size


class Preview(Case):
    def page(self, folder="out"):
        return self.read(f"{folder}/index.html").decode()

    def test_every_card_of_a_conversion_links_to_what_exists(self):
        self.put_samples()
        self.ripkit("convert", "in", "--preview")
        links = [unquote(link) for link in re.findall(r'href="(.*?)"', self.page())]
        self.assertEqual(len(links), 2 * self.page().count("<article"))
        self.assertEqual([link for link in links if not (self.home / "out" / link).exists()], [])
        self.assertIn("vdrift/cars/Comet/Comet.car.glb", links)

    def test_gives_the_pictures_of_a_conversion_and_nothing_else(self):
        self.put_samples()
        self.ripkit("convert", "in", "--preview", "-j", "1")
        self.ripkit("preview", "in", "-o", "alone", "-j", "4")
        self.assertTrue(self.tree("out/previews") == self.tree("alone/previews"))
        self.assertEqual(sorted(path.name for path in (self.home / "alone").iterdir()), ["index.html", "previews"])

    def test_a_failure_gets_a_card_with_its_error(self):
        self.put({"in/bad.joe": joe()[:30], "in/p.jpk": pack([("good.joe", joe()), ("cut.joe", joe()[:30])])})
        self.ripkit("preview", "in", "--select", "*", code=1)
        cards = re.findall(r'data-status="(\w+)".*?<h2>(.*?)</h2>(.*)', re.sub("</?small>", "", self.page()))
        self.assertEqual([card[:2] for card in cards], [("failed", "in/bad.joe"), ("failed", "in/p.jpk"), ("ok", "in/p.jpk/good.joe")])
        self.assertIn("error: cut.joe: offset 0x10", cards[1][2])
        self.assertIn("1 triangle, 0 textures", cards[2][2])

    def test_size_view_and_one_file(self):
        self.put({"a.joe": joe()})
        self.ripkit("preview", "a.joe", "--size", "100", "--view", "top", "-o", "top.png")
        self.ripkit("preview", "a.joe", "--size", "30x50")
        self.assertEqual((png_size(self.read("top.png")), png_size(self.read("out/previews/a.joe.png"))), ((100, 75), (30, 50)))
        self.assertIn("4096", self.ripkit("preview", "a.joe", "--size", "5000", code=2).said)


if __name__ == "__main__":
    unittest.main()
