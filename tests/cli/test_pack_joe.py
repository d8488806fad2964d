"""`pack` with edited meshes."""
import json
import struct
import unittest

from harness import Case, gltf_of, joe, pack, posix_only


def positions(mesh):
    counts_at = 16 + 18 * struct.unpack_from("<I", mesh, 8)[0]
    count = struct.unpack_from("<I", mesh, counts_at)[0]
    return [struct.unpack_from("<3f", mesh, counts_at + 12 + 12 * i) for i in range(count)]


def members(jpk):
    count, width = struct.unpack_from("<II", jpk, 8)
    return [jpk[offset:offset + size]
            for offset, size in (struct.unpack_from("<II", jpk, 16 + i * (8 + width)) for i in range(count))]


class Editing(Case):
    def edit(self, name, change):
        data = self.read(name)
        is_binary = name.endswith(".glb")
        gltf = gltf_of(data) if is_binary else json.loads(data)
        change(gltf)
        text = json.dumps(gltf, indent=1).encode()
        if is_binary:
            text += b" " * (-len(text) % 4)
            rest = data[20 + struct.unpack_from("<I", data, 12)[0]:]
            text = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON") + text + rest
        self.put({name: text})

    def lift(self, name, node=0):
        self.edit(name, lambda gltf: gltf["nodes"][node].update(translation=[0, 2, 0]))

    def pack(self, *words, code=0):
        return self.ripkit("pack", "in", "--from", "work", "-o", "out", *words, code=code).said


class LoneMesh(Editing):
    def setUp(self):
        super().setUp()
        self.put({"in/a.joe": joe()})
        self.ripkit("convert", "in", "--to", "gltf", "-o", "work")
        self.buffer = json.loads(self.read("work/a.joe.gltf"))["buffers"][0]["uri"]

    def set_uri(self, uri):
        self.edit("work/a.joe.gltf", lambda gltf: gltf["buffers"][0].update(uri=uri))

    def test_one_that_is_saved_again_is_no_edit(self):
        self.edit("work/a.joe.gltf", lambda gltf: gltf["nodes"][0].update(name="other"))
        self.pack()
        self.assertEqual(self.names(), [])

    def test_a_transform_is_applied_and_the_scale_undone(self):
        self.ripkit("convert", "in", "--to", "gltf", "-o", "work", "--scale", "4", "--force")
        self.lift("work/a.joe.gltf")
        self.pack("--scale", "4")
        self.assertEqual(positions(self.read("out/a.joe")), [(0, 0, 0.5), (1, 0, 0.5), (0, 1, 0.5)])

    def test_side_files_may_lie_anywhere_among_the_edits(self):
        self.put({"work/my data/b.bin": self.read(f"work/{self.buffer}"), "work/skin.png": "never decoded"})
        self.set_uri("x/../my%20data/b.bin")
        self.edit("work/a.joe.gltf", lambda gltf: gltf.update(images=[{"uri": "skin.png"}, {"uri": "gone.png"}]))
        self.lift("work/a.joe.gltf")
        self.assertNotIn("warning", self.pack())
        self.assertEqual(self.names(), ["a.joe"])

    def test_no_uri_leads_out_of_the_edits(self):
        self.put({"outside.bin": self.read(f"work/{self.buffer}")})
        self.lift("work/a.joe.gltf")
        outside = self.home / "outside.bin"
        for uri in ("../outside.bin", "%2E%2E%2Foutside.bin", "..\\outside.bin", str(outside), outside.as_uri()):
            with self.subTest(uri):
                self.set_uri(uri)
                self.assertIn("lies outside the folder of edits", self.pack(code=1))
                self.assertEqual(self.names(), [])

    @posix_only
    def test_no_link_leads_out_of_the_edits(self):
        self.put({"outside/b.bin": self.read(f"work/{self.buffer}")})
        (self.home / "work/link.bin").symlink_to(self.home / "outside/b.bin")
        (self.home / "work/folder").symlink_to(self.home / "outside")
        self.lift("work/a.joe.gltf")
        for uri, message in (("link.bin", "outside the folder of edits"), ("folder/b.bin", "was not found")):
            self.set_uri(uri)
            self.assertIn(message, self.pack(code=1))
            self.assertEqual(self.names(), [])


class WholePack(Editing):
    def setUp(self):
        super().setUp()
        self.put({"in/p.jpk": pack([("tree.joe", joe(1)), ("tree.001.joe", joe(2)), ("road.joe", joe(3))])})
        self.ripkit("convert", "in", "-o", "work")

    def rename(self, node, name):
        def change(gltf):
            gltf["nodes"][node]["name"] = gltf["meshes"][node]["name"] = name
        self.edit("work/p.jpk.glb", change)

    def test_only_the_changed_member_is_written_again(self):
        self.rename(2, "road.002")
        self.lift("work/p.jpk.glb", 1)
        self.pack()
        first, second, third = members(self.read("out/p.jpk"))
        self.assertEqual((first, third), (joe(1), joe(3)))
        self.assertEqual(positions(second), [(0, 0, 2), (2, 0, 2), (0, 1, 2)])

    def test_a_child_joins_its_parent(self):
        def add_child(gltf):
            gltf["meshes"].append({**gltf["meshes"][0], "name": "Cube"})
            gltf["nodes"].append({"name": "Cube", "mesh": 3, "translation": [0, 5, 0]})
            gltf["nodes"][2]["children"] = [3]
        self.edit("work/p.jpk.glb", add_child)
        self.pack()
        self.assertEqual(positions(members(self.read("out/p.jpk"))[2])[2:4], [(0, 1, 0), (0, 0, 5)])

    def test_unknown_doubled_and_missing_names_are_refused(self):
        self.lift("work/p.jpk.glb")
        self.rename(0, "raod")
        self.assertIn("no mesh called 'raod', and none can be added; the nearest name is 'road'", self.pack(code=1))
        self.rename(0, "road.001")
        self.assertIn("road.joe: 'road.001' and 'road' both have its name", self.pack(code=1))
        self.edit("work/p.jpk.glb", lambda gltf: gltf["scenes"][0].update(nodes=[1, 2]))
        self.assertIn("tree.joe: no object has its name", self.pack(code=1))
        self.assertEqual(self.names(), [])

    def test_selected_and_extracted_members_go_back(self):
        self.ripkit("convert", "in", "-o", "work", "--select", "tree.joe")
        self.lift("work/p_jpk/tree.joe.glb")
        self.put({"work/p_jpk/road.joe": joe(7, triangles=2)})
        self.pack()
        first, second, third = members(self.read("out/p.jpk"))
        self.assertEqual(positions(first), [(0, 0, 2), (1, 0, 2), (0, 1, 2)])
        self.assertEqual((second, third), (joe(2), joe(7, triangles=2)))


class Car(Editing):
    def test_its_meshes_go_back_and_the_whole_car_does_not(self):
        self.put_samples("vdrift/cars/Comet")
        self.ripkit("convert", "in", "--parts", "-o", "work")
        self.lift("work/helmet.joe.glb")
        self.lift("work/Comet.car.glb")
        self.assertIn("vdrift-car models are not put back", self.pack())
        self.assertEqual(self.names(), ["helmet.joe"])


if __name__ == "__main__":
    unittest.main()
