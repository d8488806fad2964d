import subprocess
import unittest
from urllib.parse import unquote

from harness import Case, cards_of, command, joe, pack, png_size, posix_only, shapes

CAR = "in/cars/Comet/Comet.car"
QUICK = "--no-large-views", "--size", "32"


class Preview(Case):
    def cards(self, folder="out"):
        return cards_of(self.read(f"{folder}/index.html"))

    def links(self):
        tiles = [tile for card in self.cards().values() for tile in card.get("tiles", [])]
        links = [link for tile in tiles for link in (tile["thumbnail"], tile.get("output"), *(view["url"] for view in tile.get("views", [])))]
        return {unquote(link) for link in links if link}

    def test_the_page_links_to_every_file_and_to_nothing_else(self):
        self.put_samples()
        self.ripkit("convert", "in", "--preview", *QUICK)
        self.assertEqual(self.links(), set(self.names()) - {"index.html"})
        self.assertIn("vdrift/cars/Comet/Comet.car.glb", self.links())

    def test_previews_leave_a_conversion_as_it_is_and_depend_on_no_thread_count(self):
        self.put_samples("vdrift")
        self.ripkit("convert", "in", "--preview", *QUICK, "-j", "1")
        self.ripkit("preview", "in", "-o", "alone", *QUICK, "-j", "4")
        self.ripkit("convert", "in", "-o", "plain")
        self.assertTrue(self.tree() | {"index.html": b""} == self.tree("alone") | self.tree("plain") | {"index.html": b""})

    def test_an_image_is_written_once(self):
        self.put({"a.fsh": shapes(["wall"], 64)})
        self.ripkit("preview", "a.fsh", *QUICK, "-o", "alone")
        self.assertEqual(self.names("alone"), ["index.html", "previews/a_fsh/000_wall.png", "previews/a_fsh/000_wall~small.png"])
        for words in ["convert", "--preview"], ["preview"]:
            self.ripkit(*words, "a.fsh", *QUICK)
            self.assertEqual(self.links(), {"a_fsh/000_wall.png", "previews/a_fsh/000_wall~small.png"})
            self.assertEqual(len(self.names()), 3)
        self.assertEqual(png_size(self.read("out/previews/a_fsh/000_wall~small.png")), (32, 32))

    def test_large_views_can_be_left_out_and_are_added_on_resuming(self):
        self.put({"a.joe": joe()})
        self.ripkit("preview", "a.joe", "--no-large-views")
        self.assertEqual(self.names("out/previews"), ["a.joe.png"])
        for _ in range(2):
            self.ripkit("preview", "a.joe", "--skip-existing")
            self.assertEqual(self.links(), {f"previews/a.joe{end}" for end in (".png", "~corner.jpg", "~rear.jpg", "~top.jpg")})

    def test_a_failure_gets_a_card_with_its_error(self):
        self.put({"in/bad.joe": joe()[:30], "in/p.jpk": pack([("good.joe", joe()), ("cut.joe", joe()[:30])])})
        self.ripkit("preview", "in", "--select", "*", *QUICK, code=1)
        cards = {unquote(key): card for key, card in self.cards().items()}
        self.assertEqual({key: card["status"] for key, card in cards.items()}, {"bad.joe": "failed", "p.jpk --select *": "failed"})
        self.assertIn("cut.joe: ", cards["p.jpk --select *"]["messages"][0]["text"])
        self.assertEqual([tile["summary"] for tile in cards["p.jpk --select *"]["tiles"]], ["1 triangle, 0 textures"])

    def test_a_later_run_keeps_the_other_cards_and_the_links(self):
        self.put({"a.joe": joe(), "b.joe": joe()})
        self.ripkit("convert", "a.joe", "b.joe", "--preview", *QUICK)
        self.put({"b.joe": joe(triangles=2)})
        self.ripkit("preview", "b.joe", *QUICK)
        self.assertEqual([(card["tiles"][0]["triangles"], card["tiles"][0]["output"]) for card in self.cards().values()],
                         [(1, "a.joe.glb"), (2, "b.joe.glb")])
        self.assertFalse((self.home / "out/.replaced/1/index.html").exists())

    def test_another_selection_or_variant_keeps_the_earlier_card(self):
        self.put_samples("vdrift")
        self.put({"a.fsh": shapes(["wall", "door"]), "p.jpk": pack([("a.joe", joe()), ("b.joe", joe())])})
        for words in (["a.fsh", "--select", "wall"], ["a.fsh", "--select", "door"], ["p.jpk", "--select", "a"],
                      ["p.jpk", "--select", "b"], ["p.jpk", "--select", "b"], [CAR], [CAR, "--variant", "green"]):
            self.ripkit("convert", *words, "--preview", *QUICK)
        self.assertEqual(len(self.cards()), 6)
        self.assertEqual(self.links(), set(self.names()) - {"index.html"})

    def test_a_later_preview_keeps_the_link_to_a_dds(self):
        self.put({"a.fsh": shapes(["wall"])})
        self.ripkit("convert", "a.fsh", "--to", "dds", "--preview", *QUICK)
        self.ripkit("preview", "a.fsh", *QUICK)
        self.assertEqual(self.cards()["a.fsh"]["tiles"][0]["output"], "a_fsh/000_wall.dds")

    def test_the_warnings_of_merged_inputs_go_to_the_merged_card(self):
        self.put_samples("vdrift")
        self.put({"a.joe": joe()})
        (self.home / "in/carparts/tire.png").unlink()
        self.ripkit("convert", "a.joe", CAR, "--preview", *QUICK)
        before = self.cards()
        self.ripkit("convert", "a.joe", CAR, "--merge", "--preview", *QUICK)
        after = self.cards()
        merged = after.pop("merged")
        self.assertEqual(after, before)
        self.assertEqual(merged["status"], "warning")
        self.assertRegex(merged["messages"][0]["text"], f"^{CAR}: .*tire.png")

    def test_a_merged_model_has_a_card_of_its_own(self):
        self.put({"a.joe": joe(), "b.joe": joe()})
        self.ripkit("preview", "a.joe", *QUICK)
        self.ripkit("convert", "a.joe", "b.joe", "--merge", "--preview", *QUICK)
        self.assertEqual([(card["title"], card["tiles"][0]["triangles"]) for card in self.cards().values()], [("a.joe", 1), ("merged", 2)])

    def test_a_page_that_is_not_as_written_is_moved_aside(self):
        self.put({"a.joe": joe(), "b.joe": joe()})
        self.ripkit("preview", "a.joe", *QUICK)
        ours = self.read("out/index.html")
        edited = ours.replace(b'version="1">\n', b'version="1">\nx {"title": "<!--"}\n\xff\0\n')
        pages = {edited: ["a.joe", "b.joe"], ours.replace(b'version="1"', b'version="2"'): ["b.joe"], b"<p>mine": ["b.joe"]}
        for number, (page, keys) in enumerate(pages.items(), 1):
            self.put({"out/index.html": page})
            self.ripkit("preview", "b.joe", *QUICK)
            self.assertEqual((list(self.cards()), self.read(f"out/.replaced/{number}/index.html") == page), (keys, True))

    def test_shards_at_once_write_the_tree_of_one_run(self):
        files = {f"in/{number}/a.joe": joe() for number in range(8)}
        self.put(files)
        words = "convert", "--preview", *QUICK, "--root", "in", "--parts", "-q"
        shards = [subprocess.Popen(command(*words, name, "-o", "shards"), cwd=self.home) for name in files]
        self.assertEqual([shard.wait() for shard in shards], [0] * 8)
        self.ripkit(*words, "in")
        self.assertTrue(self.tree("shards") == self.tree())

    @posix_only
    def test_the_page_holds_no_absolute_path(self):
        self.put({"my games/t/track.txt": "start position 0 = 0,0,0", "my games/t/objects/a.joe": joe(), "more art/unused": "",
                  "my games/t/objects/objects.txt": "[object.0.body]\nmodel = a.joe\ntexture = lost.png\n"
                                                    "[object.1.body]\nmodel = C:\\Users\\ann\\b.joe"})
        self.ripkit("preview", self.home / "my games/t/track.txt", "--search", self.home / "more art", *QUICK, "-o", self.home / "out")
        page = self.read("out/index.html").decode()
        self.assertEqual([word for word in (self.home.name, "my games", "Users") if word in page], [])
        self.assertIn("lost.png", page)

    def test_size_view_and_one_file(self):
        self.put({"a.joe": joe()})
        self.ripkit("preview", "a.joe", "--size", "100", "--view", "top", "-o", "top.png")
        self.ripkit("preview", "a.joe", "--size", "30x50")
        self.assertEqual((png_size(self.read("top.png")), png_size(self.read("out/previews/a.joe.png"))), ((100, 75), (30, 50)))
        self.assertIn("4096", self.ripkit("preview", "a.joe", "--size", "5000", code=2).said)


if __name__ == "__main__":
    unittest.main()
