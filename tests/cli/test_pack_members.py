"""`pack` puts members from the tree that `extract` writes back into EA's containers."""
import struct
import unittest

from harness import Case


def big(entries, magic=b"BIGF"):
    start = 16 + sum(9 + len(name) for name, _ in entries)
    table, offset = b"", start
    for name, data in entries:
        table += struct.pack(">II", offset, len(data)) + name.encode() + b"\0"
        offset += len(data)
    return struct.pack(">4sIII", magic, offset, len(entries), start) + table + b"".join(data for _, data in entries)


def refpack(text):
    """At most three bytes, which the stop code carries."""
    return bytes([0x10, 0xFB, 0, 0, len(text), 0xFC + len(text)]) + text


def dbpf(text):
    """One compressed member, and the list that gives its size."""
    member = struct.pack("<I", 10 + len(text)) + refpack(text)
    end = 96 + len(member)
    return (struct.pack("<4sI24xIIII48x", b"DBPF", 1, 7, 2, end + 16, 40) + member
            + struct.pack("<4I", 1, 2, 3, len(text))
            + struct.pack("<10I", 1, 2, 3, 96, len(member), 0xE86B1EEF, 0xE86B1EEF, 0x286B1F03, end, 16))


class Members(Case):
    def packed(self, name, original, edits, code=0):
        self.put({name: original})
        self.ripkit("extract", name, "-o", "work")
        self.assertLessEqual(set(edits), set(self.names("work")))
        self.put({f"work/{path}": data for path, data in edits.items()})
        self.said = self.ripkit("pack", name, "--from", "work", code=code).said
        self.assertEqual(self.read(name), original)
        return self.tree("packed").get(name)

    def test_untouched_members_write_nothing(self):
        self.put_samples("fsh")
        self.ripkit("extract", "in", "-o", "work")
        self.ripkit("pack", "in", "--from", "work", "--strict")
        self.assertEqual(self.names("packed"), [])

    def test_a_member_grows(self):
        self.assertEqual(self.packed("a.viv", big([("x\\one", b"1"), ("two", b"2")]), {"a_viv/x/one": b"longer"}),
                         big([("x\\one", b"longer"), ("two", b"2")]))

    def test_a_compressed_member_is_compressed_again(self):
        self.assertEqual(self.packed("a.viv", big([("one", refpack(b"1")), ("two", b"2")]), {"a_viv/one": b"new"}),
                         big([("one", refpack(b"new")), ("two", b"2")]))

    def test_a_compressed_file_of_any_kind_is_packed(self):
        self.assertEqual(self.packed("a.pbs", refpack(b"1"), {"a_pbs/a.pbs": b"new"}), refpack(b"new"))

    def test_only_one_of_two_namesakes_changes(self):
        self.assertEqual(self.packed("a.viv", big([("one", b"1"), ("one", b"2")]), {"a_viv/one": b"first"}),
                         big([("one", b"first"), ("one", b"2")]))

    def test_a_package_lists_the_new_size(self):
        edits = {"a_dat/00000001-00000002-00000003.bin": b"new"}
        self.assertEqual(self.packed("a.dat", dbpf(b"1"), edits), dbpf(b"new"))

    def test_another_codec_becomes_refpack_with_a_note(self):
        byte_pairs = bytes([0x46, 0xFB, 0, 0, 1, 0xFF, 0, 0x31, 0xFF, 0])
        self.assertEqual(self.packed("a.viv", big([("one", byte_pairs)]), {"a_viv/one": b"new"}),
                         big([("one", refpack(b"new"))]))
        notes = self.ripkit("pack", "a.viv", "--from", "work", "--report", "-").stdout.decode()
        self.assertIn("one: was compressed as byte pairs (46FB), and is written as plain RefPack", notes)

    def test_an_unconfirmed_layout_is_refused_by_name(self):
        self.assertIsNone(self.packed("a.viv", big([("one", b"1")], b"BIGH"), {"a_viv/one": b"new"}, code=1))
        self.assertIn("no real file has confirmed BIGH containers", self.said)


if __name__ == "__main__":
    unittest.main()
