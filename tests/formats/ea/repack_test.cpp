// The layers around EA's pictures, on the way back.
#include <rapidcheck.h>

#include <random>

#include "ea/files/compression.hpp"
#include "ea/files/containers.hpp"
#include "ea/files/refpack.hpp"
#include "ea/files/unchanged_runs.hpp"
#include "formats/ea/support.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::test {
namespace {

Buffer buffer_from(const Blob& bytes) { return {bytes.bytes().begin(), bytes.bytes().end()}; }
Buffer plain_of(const Buffer& stream) { return buffer_from(ea::unpack(Reader(stream), limits::unpacked_bytes)); }

Buffer repacked(const Buffer& stream, const Buffer& edited, Diagnostics& diagnostics) {
  return buffer_from(ea::repack_input({stream, plain_of(stream), edited, diagnostics}));
}

Buffer repacked(const Buffer& stream, const Buffer& edited) {
  Diagnostics diagnostics;
  return repacked(stream, edited, diagnostics);
}

Buffer commands_for(const Buffer& data, const std::vector<ea::RefPackCopy>& copies) {
  Buffer stream;
  ea::write_refpack(stream, data, copies);
  return stream;
}

Buffer noise_of(std::size_t size, std::mt19937& random) {
  Buffer bytes(size);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
  return bytes;
}

/// Noise, and repeats of any length from any distance.
Buffer repetitive(std::size_t size, std::mt19937& random) {
  Buffer bytes = noise_of(size, random);
  for (std::size_t at = 1; at < size; at += random() % 6) {
    const std::size_t distance = 1 + random() % std::min<std::size_t>(at, 2U << random() % 18);
    for (const std::size_t end = std::min<std::size_t>(size, at + random() % (2U << random() % 11)); at < end; ++at) {
      bytes[at] = bytes[at - distance];
    }
  }
  return bytes;
}

const Buffer empty_stream{0x10, 0xFB, 0, 0, 0, 0xFC};

TEST(RefPackWriter, EachCommandAtItsLimits) {
  const auto command = [](std::uint32_t length, std::uint32_t distance) {
    const Buffer stream = commands_for(Buffer(2 + length, 'x'), {{2, length, distance}});
    return Buffer(stream.begin(), stream.end() - 3);  // less "xx" and the stop code
  };
  EXPECT_THAT(command(3, 1), ElementsAre(0x02, 0x00));
  EXPECT_THAT(command(10, 1024), ElementsAre(0x7E, 0xFF));
  EXPECT_THAT(command(11, 1), ElementsAre(0x87, 0x80, 0x00));
  EXPECT_THAT(command(4, 1025), ElementsAre(0x80, 0x84, 0x00));
  EXPECT_THAT(command(67, 16384), ElementsAre(0xBF, 0xBF, 0xFF));
  EXPECT_THAT(command(68, 1), ElementsAre(0xC2, 0x00, 0x00, 0x3F));
  EXPECT_THAT(command(5, 16385), ElementsAre(0xC2, 0x40, 0x00, 0x00));
  EXPECT_THAT(command(1028, 131072), ElementsAre(0xDE, 0xFF, 0xFF, 0xFF));
}

TEST(RefPackWriter, LiteralsGoInRunsAndTheRestWithTheStopCode) {
  EXPECT_THAT(commands_for({}, {}), ElementsAre(0xFC));
  EXPECT_EQ(commands_for(Buffer(119), {}), Writer().u8(0xFB).zeros(112).u8(0xE0).zeros(4).u8(0xFF).zeros(3).data());
}

TEST(Repack, TakesTheCheapestWay) {
  EXPECT_THAT(repacked(empty_stream, buffer_of("abababababab!")),
              ElementsAre(0x10, 0xFB, 0, 0, 13, 0x1E, 0x01, 'a', 'b', 0xFD, '!'));
  // A greedy search would copy "abc" and then "defghij". One literal and one copy are a byte less.
  EXPECT_EQ(repacked(empty_stream, buffer_of("abc.bcdefghijklmabcdefghij")),
            Writer()
                .bytes(Buffer{0x10, 0xFB, 0, 0, 26, 0xE3})
                .text("abc.bcdefghijklm")
                .bytes(Buffer{0x19, 12, 'a', 0xFC})
                .data());
}

TEST(Repack, NoEditKeepsEveryByte) {
  for (const std::uint8_t method : Buffer{0x10, 0x30, 0x46, 0x91}) {
    Buffer stream = compress(method, counting(40));
    Diagnostics diagnostics;
    EXPECT_EQ(repacked(stream, counting(40), diagnostics), stream);
    EXPECT_THAT(diagnostics.messages(), IsEmpty());
  }
}

TEST(Repack, OtherCodecsAndHeadersBecomePlainRefPackWithANote) {
  for (const std::uint8_t method : Buffer{0x30, 0x32, 0x46, 0x11, 0x90}) {
    Diagnostics diagnostics;
    EXPECT_THAT(repacked(compress(method, counting(40)), buffer_of("ab"), diagnostics),
                ElementsAre(0x10, 0xFB, 0, 0, 2, 0xFE, 'a', 'b'));
    EXPECT_EQ(diagnostics.messages().at(0).level, Level::note);
    EXPECT_THAT(diagnostics.messages().at(0).text, HasSubstr(fmt::format("({:02X}FB)", method)));
  }
}

TEST(Repack, Flag40StaysAndSoDoesItsWindow) {
  std::mt19937 random(1);
  const Buffer half = noise_of(2000, random);
  const Buffer twice = Writer().bytes(half).bytes(half).data();
  const Buffer restricted = repacked({0x50, 0xFB, 0, 0, 0, 0xFC}, twice);
  EXPECT_EQ(restricted.at(0), 0x50);
  EXPECT_GT(restricted.size(), 4000U);
  EXPECT_LT(repacked(empty_stream, twice).size(), 2040U);
}

TEST(Repack, RefusesWhatTheHeaderCannotHold) {
  EXPECT_THAT(error_of([] { repacked(empty_stream, Buffer(0x1000000)); }),
              testing::AllOf(HasSubstr("unfit"), HasSubstr("at most 16777215")));
}

TEST(Repack, KeepsTheOriginalsCommandsAfterAShift) {
  // No search would cut zeros into copies of 3 bytes.
  std::mt19937 random(1);
  const Buffer original = Writer().bytes(noise_of(1001, random)).zeros(601).data();
  std::vector<ea::RefPackCopy> copies;
  for (std::uint32_t at = 1002; at < original.size(); at += 3) {
    copies.emplace_back(at, 3, 1);
  }
  const auto patched = ea::patch_refpack_copies(original, copies, Bytes(original).subspan(100), ea::refpack_window);
  ASSERT_EQ(patched.size(), 200U);
  EXPECT_THAT(patched.front(), testing::FieldsAre(902, 3, 1));
}

TEST(Repack, WinsBackWhatAnEditCosts) {
  std::mt19937 random(2);
  Buffer data = repetitive(140'000, random);
  const Buffer original = compress(0x10, data);
  std::ranges::copy(noise_of(60, random), data.end() - 5000);
  const Buffer stream = repacked(original, data);
  EXPECT_LE(stream.size(), original.size());
  EXPECT_EQ(plain_of(stream), data);
}

TEST(Repack, FindsRunsThatHaveMoved) {
  std::mt19937 random(3);
  const Buffer original = noise_of(3000, random);
  Buffer edited = original;
  edited.erase(edited.begin() + 2000, edited.begin() + 2100);
  edited.insert(edited.begin() + 700, 5, 0);
  using testing::FieldsAre;
  EXPECT_THAT(ea::unchanged_runs(original, edited),
              ElementsAre(FieldsAre(0, 0, 700), FieldsAre(700, 705, 1300), FieldsAre(2100, 2005, 900)));
}

TEST(Repack, AnyEditOfAnyStreamUnpacksToTheEdit) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    Buffer data = repetitive(random() % (1U << random() % 19), random);
    const Buffer original = compress(random() % 8 == 0 && data.size() < 5000 ? 0x46 : 0x10, data);
    for (auto edits = random() % 4; edits > 0; --edits) {
      const auto at = static_cast<std::ptrdiff_t>(random() % (data.size() + 1));
      const auto removed = std::min(static_cast<std::ptrdiff_t>(random() % 600), std::ssize(data) - at);
      const Buffer added = repetitive(random() % 2 == 0 ? static_cast<std::size_t>(removed) : random() % 600, random);
      data.insert_range(data.erase(data.begin() + at, data.begin() + at + removed), added);
    }
    RC_ASSERT(plain_of(repacked(original, data)) == data);
  }));
}

using ReadContainer = ea::Container (&)(const ReadContext&);
using NewMembers = std::map<std::size_t, Buffer>;

ea::Container container_in(ReadContainer read, const Buffer& bytes) {
  Diagnostics diagnostics;
  return read({Source("old", Blob::own(bytes)), diagnostics});
}

Buffer rewritten(ReadContainer read, const Buffer& bytes, const NewMembers& members) {
  Replacements replaced;
  for (const auto& [i, member] : members) {
    replaced.emplace(i, Source("new", Blob::own(member)));
  }
  return buffer_from(container_in(read, bytes).rewrite(replaced).read());
}

std::string refusal_of(ReadContainer read, const Buffer& bytes, const NewMembers& members) {
  return error_of([&] { rewritten(read, bytes, members); });
}

/// Members "a", "b" and so on, by offset and size. Two of them make a directory that ends at 36.
Buffer big_with(const std::vector<std::pair<std::uint32_t, std::uint32_t>>& places, std::string_view rest) {
  const std::size_t directory_end = 16 + 10 * places.size();
  Writer file(std::endian::big);
  file.text("BIGF").u32(directory_end + rest.size()).u32(places.size()).u32(directory_end);
  for (std::size_t i = 0; i < places.size(); ++i) {
    file.u32(places[i].first).u32(places[i].second).u8('a' + i).u8(0);
  }
  return file.text(rest).data();
}

using namespace std::string_view_literals;

TEST(BigRewrite, KeepsOrderAlignmentFillerAndWhatFollows) {
  const Buffer big = big_with({{44, 3}, {36, 2}}, "BB\0\0fillAAAend"sv);
  EXPECT_EQ(rewritten(ea::read_big, big, {}), big);
  EXPECT_EQ(rewritten(ea::read_big, big, {{1, buffer_of("BB")}}), big);
  EXPECT_EQ(rewritten(ea::read_big, big, {{1, buffer_of("12345")}}),
            big_with({{48, 3}, {36, 5}}, "12345\0\0\0fillAAAend"sv));
  EXPECT_EQ(rewritten(ea::read_big, big, {{0, buffer_of("1")}, {1, {}}}), big_with({{40, 1}, {36, 0}}, "fill1end"));
}

TEST(BigRewrite, KeepsPaddingThatIsNotZero) {
  EXPECT_EQ(rewritten(ea::read_big, big_with({{36, 2}, {40, 1}}, "AA--B"), {{0, buffer_of("123")}}),
            big_with({{36, 3}, {44, 1}}, "123\0\0\0--B"sv));
}

TEST(BigRewrite, AMemberThatSharesItsBytesGetsItsOwn) {
  EXPECT_EQ(rewritten(ea::read_big, big_with({{36, 3}, {36, 3}}, "old"), {{0, buffer_of("new")}}),
            big_with({{40, 3}, {36, 3}}, "old\0new"sv));
  EXPECT_EQ(rewritten(ea::read_big, big_with({{36, 3}, {37, 1}}, "old"), {{0, buffer_of("1")}, {1, buffer_of("22")}}),
            big_with({{36, 1}, {37, 2}}, "122"));
}

TEST(BigRewrite, AnEmptyMemberAtOffsetZeroGoesAfterTheDirectory) {
  EXPECT_EQ(rewritten(ea::read_big, big_with({{0, 0}, {36, 1}}, "B"), {{0, buffer_of("12")}}),
            big_with({{36, 2}, {40, 1}}, "12\0\0B"sv));
}

TEST(BigRewrite, TheFileSizeKeepsItsByteOrder) {
  const Buffer big4 = rewritten(ea::read_big, big_of({{"a", {1}}}, "BIG4"), {{0, Buffer(3)}});
  EXPECT_THAT(Bytes(big4).subspan(4, 4), ElementsAre(29, 0, 0, 0));
}

TEST(BigRewrite, RefusesByName) {
  const Members members{{"a", {1}}, {"b", {2}}};
  EXPECT_THAT(refusal_of(ea::read_big, big_of(members, "BIGH"), {}), HasSubstr("BIGH containers"));
  EXPECT_THAT(refusal_of(ea::read_big, big_of(members, "\xC0\xFB"), {}), HasSubstr("C0FB containers"));
  EXPECT_THAT(refusal_of(ea::read_big, big_of(members, "BIGF", 32), {}), HasSubstr("padded BIG directories"));
  EXPECT_THAT(refusal_of(ea::read_big, big_with({{36, 1}, {37, 9}}, "AB"), {{0, {1}}}), HasSubstr("ends before"));
  Buffer namesakes = big_with({{36, 1}, {36, 2}}, "AB");
  namesakes[34] = 'a';
  EXPECT_THAT(refusal_of(ea::read_big, namesakes, {{0, {1}}, {1, {1}}}), HasSubstr("two members called a"));
}

TEST(BigRewrite, ReadsNoMemberAndRefusesMoreThan4GiB) {
  const auto unread = [](std::uint64_t size) {
    return Source("huge", size, [](std::uint64_t, std::size_t) -> Blob { throw std::logic_error("was read"); });
  };
  const ea::Container big = container_in(ea::read_big, big_with({{36, 1}, {37, 1}}, "AB"));
  Replacements fits{{0, unread(0xFFFFFFFF - 37)}};
  EXPECT_EQ(Reader(big.rewrite(fits).head(36).bytes(), std::endian::big).at(26).u32(), 0xFFFFFFFE);
  Replacements too_large{{0, unread(0xFFFFFFFF - 36)}};
  EXPECT_THAT(error_of([&] { big.rewrite(too_large); }), HasSubstr("4 GiB"));
}

TEST(BigRewrite, EveryMemberReadsBackWhereverItLay) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    const std::uint32_t step = 1U << random() % 3;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> places(6);
    NewMembers members;
    for (std::size_t i = 0; i < places.size(); ++i) {
      places[i] = {76 + random() % 40 / step * step, random() % 9};
      if (random() % 2 == 0) {
        members[i] = noise_of(random() % 12, random);
      }
    }
    const Buffer big = big_with(places, chars_of(noise_of(48, random)));
    const std::vector<Member> before = container_in(ea::read_big, big).members;
    const std::vector<Member> after = container_in(ea::read_big, rewritten(ea::read_big, big, members)).members;
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Buffer meant = members.contains(i) ? members[i] : buffer_from(before[i].open().read());
      RC_ASSERT(buffer_from(after.at(i).open().read()) == meant);
    }
  }));
}

TEST(WwwwRewrite, PadsToFourBytesAndRefusesAnEmptyMember) {
  const Buffer wwww = Writer().text("wwww").u32(2).u32(16).u32(20).text("AAAABB").data();
  EXPECT_EQ(rewritten(ea::read_wwww, wwww, {}), wwww);
  EXPECT_EQ(rewritten(ea::read_wwww, wwww, {{0, buffer_of("12345")}}),
            Writer().text("wwww").u32(2).u32(16).u32(24).text("12345").zeros(3).text("BB").data());
  EXPECT_THAT(refusal_of(ea::read_wwww, wwww, {{0, {}}}), HasSubstr("cannot be empty"));
  EXPECT_THAT(refusal_of(ea::read_wwww, Writer().text("wwww").u32(1).u32(0).data(), {}), HasSubstr("damaged"));
}

/// Two compressed members with the same three numbers, and the list of them. The first unpacks to "z".
Buffer package_with(const Buffer& stream, std::uint32_t length, std::uint32_t unpacked_size) {
  const std::size_t second = 96 + 11;
  const std::size_t list = second + 4 + stream.size();
  Writer file;
  file.text("DBPF").u32(1).zeros(24).u32(7).u32(3).u32(list + 32).u32(60).zeros(48);
  file.u32(11).bytes(Buffer{0x10, 0xFB, 0, 0, 1, 0xFD, 'z'}).u32(length).bytes(stream);
  file.u32(1).u32(2).u32(3).u32(1).u32(1).u32(2).u32(3).u32(unpacked_size);
  file.u32(1).u32(2).u32(3).u32(96).u32(11).u32(1).u32(2).u32(3).u32(second).u32(4 + stream.size());
  return file.u32(0xE86B1EEF).u32(0xE86B1EEF).u32(0x286B1F03).u32(list).u32(32).data();
}

const Buffer stream_of_one{0x10, 0xFB, 0, 0, 1, 0xFD, 'a'};
const Buffer stream_of_three{0x10, 0xFB, 0, 0, 3, 0xFF, 'a', 'b', 'c'};

TEST(DbpfRewrite, UpdatesTheLengthTheListAndTheIndex) {
  const Buffer package = package_with(stream_of_one, 11, 1);
  EXPECT_EQ(rewritten(ea::read_dbpf, package, {}), package);
  EXPECT_EQ(rewritten(ea::read_dbpf, package, {{1, stream_of_one}}), package);
  EXPECT_EQ(rewritten(ea::read_dbpf, package, {{1, stream_of_three}}), package_with(stream_of_three, 13, 3));
  EXPECT_EQ(rewritten(ea::read_dbpf, package_with(stream_of_one, 15, 1), {{1, stream_of_three}}),
            package_with(stream_of_three, 17, 3));

  Replacements replaced{{1, Source("new", Blob::own(stream_of_three))}};
  container_in(ea::read_dbpf, package).rewrite(replaced);
  EXPECT_TRUE(replaced.contains(2));
}

TEST(DbpfRewrite, RefusesByName) {
  Buffer package = package_with(stream_of_one, 11, 1);
  EXPECT_THAT(refusal_of(ea::read_dbpf, package, {{1, buffer_of("plain")}}), HasSubstr("only RefPack"));
  package[48] = 1;
  EXPECT_THAT(refusal_of(ea::read_dbpf, package, {{1, stream_of_three}}), HasSubstr("holes"));
}

Buffer shapes_of_width(unsigned width) { return archive_of({{"test", {{0x7D, width, 1, counting(4 * width)}}}}); }

TEST(CrpRewrite, MovesTheArchivesAndNamesAtItsEnd) {
  const auto car = [](const Buffer& first, std::size_t second_at) {
    Writer file;
    file.text(" raC").u32(0x1A).u32(3).u32(1);
    file.u32(0x73660000).u32(first.size() << 8U | 0xFBU).u32(1).u32(64 - 16);
    file.u32(0x73660001).u32(44 << 8U | 0xFBU).u32(1).u32(second_at - 32);
    file.text("emaN").u32(4 << 8U | 0xFAU).u32(0).u32(second_at + 48 - 48);
    return file.bytes(first).align(16).bytes(shapes_of_width(1)).align(16).text("Top", 4).align(4096).data();
  };
  const Buffer original = car(shapes_of_width(1), 112);
  EXPECT_EQ(rewritten(ea::read_crp, original, {}), original);
  Buffer expected = car(shapes_of_width(5), 128);
  expected.resize(8192);  // its zeros have moved too
  EXPECT_EQ(rewritten(ea::read_crp, original, {{0, shapes_of_width(5)}}), expected);
}

TEST(CrpRewrite, AnArchiveBeforeOtherDataKeepsItsSize) {
  Buffer car = crp_of({shapes_of_width(1), counting(8)});
  Buffer edited = shapes_of_width(1);
  edited.back() = 99;
  EXPECT_EQ(rewritten(ea::read_crp, car, {{0, edited}}), crp_of({edited, counting(8)}));
  EXPECT_THAT(refusal_of(ea::read_crp, car, {{0, shapes_of_width(2)}}), HasSubstr("must keep its size of 44 bytes"));
  EXPECT_THAT(refusal_of(ea::read_crp, car, {{0, counting(44)}}), HasSubstr("only uncompressed SHPI"));
  std::ranges::copy("karT"sv, car.begin());
  EXPECT_THAT(refusal_of(ea::read_crp, car, {}), HasSubstr("CRP tracks"));
}

}  // namespace
}  // namespace ripkit::test
