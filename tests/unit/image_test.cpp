#include <png.h>

#include <zlib.h>

#include <random>

#include "../support/jpeg_encoder.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

constexpr unsigned imageWidth = 24;
constexpr unsigned imageHeight = 16;

std::string noise(std::size_t size) {
  std::mt19937 random(1);
  std::string bytes(size, '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
  return bytes;
}

std::string greyPixels() {
  return noise(std::size_t{imageWidth} * imageHeight);
}

std::string somePng() {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = imageWidth;
  image.height = imageHeight;
  std::string bytes(4096, '\0');
  png_alloc_size_t size = bytes.size();
  png_image_write_to_memory(&image, bytes.data(), &size, 0, greyPixels().data(), 0, nullptr);
  return bytes.substr(0, size);
}

std::string someJpeg(bool progressive) {
  return support::encodeJpeg({.width = imageWidth, .height = imageHeight, .progressive = progressive}, greyPixels());
}

std::string littleEndianWords(std::initializer_list<std::uint32_t> words) {
  std::string bytes;
  for (const std::uint32_t word : words) {
    for (int shift = 0; shift < 32; shift += 8) {
      bytes += static_cast<char>(word >> shift);
    }
  }
  return bytes;
}

/// With one colour in its palette.
std::string someBmp(bool compressed, std::uint32_t width = imageWidth) {
  std::string bytes =
      "BM" + littleEndianWords({0, 0, 58, 40, width, imageHeight, 0x80001, compressed ? 1U : 0U, 0, 0, 0, 1, 0, 0});
  for (unsigned row = 0; row < imageHeight; ++row) {
    const bool isLast = row + 1 == imageHeight;
    bytes += compressed ? std::string{imageWidth, 0, 0, static_cast<char>(isLast)} : std::string(imageWidth, '\0');
  }
  return bytes;
}

std::string someTga(bool compressed) {
  std::string bytes =
      littleEndianWords({compressed ? 0xB0000U : 0x30000U, 0, 0, imageWidth | imageHeight << 16}) + '\x08' + '\0';
  for (unsigned row = 0; row < imageHeight; ++row) {
    bytes += compressed ? std::string{static_cast<char>(0x80 | (imageWidth - 1)), 7} : std::string(imageWidth, '\7');
  }
  return bytes;
}

/// One row of 32-bit pixels. `sizeError` is added to the file size in the header.
std::string bmpOf(const std::string& pixels, int sizeError = 0) {
  const auto size = static_cast<std::uint32_t>(pixels.size());
  return "BM" + littleEndianWords({54 + size + sizeError, 0, 54, 40, size / 4, 1, 0x200001, 0, size, 0, 0, 0, 0}) +
         pixels;
}

std::string tgaOf(const std::string& pixels, std::uint32_t kind = 2) {
  const auto width = static_cast<std::uint32_t>(kind == 2 ? pixels.size() / 4 : pixels.size() / 5);
  return littleEndianWords({kind << 16, 0, 0, width | 1U << 16}) + '\x20' + '\0' + pixels;
}

std::string withTgaFooter(const std::string& image) {
  return image + littleEndianWords({0, 0}) + "TRUEVISION-XFILE." + '\0';
}

std::string toLf(const std::string& bytes) {
  return replacedAll(bytes, "\r\n", "\n");
}

std::string toCrLf(const std::string& bytes) {
  return replacedAll(toLf(bytes), "\n", "\r\n");
}

std::string repeated(std::string_view part, int times) {
  return replacedAll(std::string(times, 'x'), "x", part);
}

TEST(Images, AWholeOnePassesAndEveryPrefixFails) {
  for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{{"a.png", somePng()},
                                                                                    {"a.JPG", someJpeg(false)},
                                                                                    {"a.jpeg", someJpeg(true)},
                                                                                    {"a.bmp", someBmp(false)},
                                                                                    {"rle.bmp", someBmp(true)},
                                                                                    {"a.tga", someTga(false)},
                                                                                    {"rle.tga", someTga(true)}}) {
    const Image image = examineImage(name, bytes);
    EXPECT_EQ(image.problem, "") << name;
    EXPECT_EQ(std::pair(image.width, image.height), std::pair(imageWidth, imageHeight)) << name;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      ASSERT_NE(examineImage(name, bytes.substr(0, size)).problem, "") << name << " cut to " << size;
    }
  }
}

TEST(Images, AnyChangedByteOfAPngIsNoticed) {
  for (std::size_t at = 0; at < somePng().size(); ++at) {
    std::string bytes = somePng();
    bytes[at] ^= 0x10;
    EXPECT_NE(examineImage("a.png", bytes).problem, "") << at;
  }
}

TEST(Images, TheExtensionIsHeldAgainstTheContents) {
  EXPECT_EQ(examineImage("a.bmp", somePng()).problem, "is a PNG image, but its extension says BMP");
  EXPECT_EQ(examineImage("a.tga", someJpeg(false)).problem, "is a JPEG image, but its extension says TGA");
  EXPECT_EQ(examineImage("a.png", "<html>").problem, "does not start as a PNG image does");
  EXPECT_EQ(examineImage("a.dds", "<html>").problem, "does not start as a DDS image does");
  EXPECT_EQ(examineImage("a.gif", "II*").problem, "is a TIFF image, but its extension says GIF");
  EXPECT_EQ(examineImage("a.tif", std::string("MM\0*", 4)).problem, "");
  EXPECT_EQ(examineImage("a.tex", "BMW").problem, "");
  EXPECT_EQ(examineImage("a.tex", somePng().substr(0, 50)).problem, "is cut short");
  EXPECT_EQ(examineImage("no extension", somePng()).width, imageWidth);
}

TEST(Images, ADdsOrWebpIsAsLongAsItsHeaderSays) {
  // 8 by 8 pixels in DXT1, with mipmaps: four blocks, then three of one.
  std::string dds = std::string("DDS ").append(124 + 7 * 8, '\0').replace(84, 4, "DXT1");
  for (const auto& [at, value] : {std::pair{10, 2}, {12, 8}, {16, 8}, {28, 4}, {80, 4}}) {
    dds[at] = static_cast<char>(value);
  }
  for (const auto& [name, bytes] : {std::pair{"a.dds", dds}, {"a.webp", std::string("RIFF\4\0\0\0WEBP", 12)}}) {
    EXPECT_EQ(examineImage(name, bytes).problem, "");
    for (std::size_t size = 4; size < bytes.size(); ++size) {
      EXPECT_EQ(examineImage(name, bytes.substr(0, size)).problem, "is cut short") << size;
    }
  }
}

TEST(Images, ABmpNeedsThePartsThatItsHeaderPromises) {
  for (const auto& [depth, compression] : {std::pair{8U, 0U}, {32U, 3U}, {0U, 5U}}) {
    const std::string bytes =
        "BM" + littleEndianWords({0, 0, 54, 40, 1, 1, depth << 16 | 1, compression, 0, 0, 0, 0, 0}) + "junk and more";
    EXPECT_NE(examineImage("a.bmp", bytes).problem, "") << compression;
  }
}

TEST(Images, AHugeDeclaredSizeIsOnlyACut) {
  EXPECT_EQ(examineImage("a.bmp", someBmp(false, 0x7FFFFFFF)).problem, "is cut short");
  std::string jpeg = someJpeg(true);
  jpeg.replace(jpeg.find("\xFF\xC2") + 5, 4, "\xF0\x01\xF0\x01");
  EXPECT_EQ(examineImage("a.jpg", jpeg).problem, "is cut short");
}

TEST(Images, ConvertedLineEndsAreNamed) {
  const std::string pixels = noise(4000) + "a\r\nb";
  // As Photoshop writes it, with two bytes of padding that both sizes in the header count.
  const std::string padded = bmpOf(pixels + '\0' + '\0');
  for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
           {"a.bmp", bmpOf(pixels)},
           {"ten-wide.bmp", bmpOf(repeated("a\nb\n", 9) + "a\r\nb")},
           {"wrong-size.bmp", bmpOf(pixels, -14)},
           {"padded.bmp", padded},
           {"a.tga", tgaOf(pixels)},
           {"footer.tga", withTgaFooter(tgaOf(pixels))},
           {"rle.tga", withTgaFooter(tgaOf(repeated(std::string("\0a\r\nb", 5), 3), 10))},
           {"a.png", somePng()},
           {"a.jpg", support::encodeJpeg({.width = 768, .height = 768, .progressive = true}, noise(600'001))}}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(examineImage(name, bytes).problem, "");
    EXPECT_EQ(examineImage(name, toCrLf(bytes)).problem,
              "is corrupt: its line ends were converted from LF to CRLF, as if it were text");
    for (const std::string& converted : {toCrLf(bytes), toLf(bytes)}) {
      const std::string remedy = "add `*" + name.substr(name.find('.')) + " binary` to .gitattributes";
      EXPECT_NE(examineImage(name, converted).help.find(remedy), std::string::npos);
    }
  }
}

TEST(Images, ALargeJpegThatLostItsCarriageReturnsIsNamed) {
  const std::string jpeg = support::encodeJpeg({.width = 1536, .height = 1536, .channels = 3}, noise(7'000'001));
  EXPECT_EQ(examineImage("a.jpg", jpeg).problem, "");
  EXPECT_EQ(examineImage("a.jpg", toLf(jpeg)).problem,
            "lacks some bytes, as when line ends are converted from CRLF to LF");
}

TEST(Images, TrailingBytesAndWrongSizesAreNoConversion) {
  for (const std::string& pixels :
       {noise(4000), repeated("\r\nab", 100), repeated("\nabc", 100), repeated("abcd", 9)}) {
    for (const std::string& trailing : {std::string(), std::string(2, '\0'), std::string("made by hand\r\n")}) {
      for (const int sizeError : {0, -54, -14, 1, 4, 100, static_cast<int>(trailing.size())}) {
        EXPECT_EQ(examineImage("a.bmp", bmpOf(pixels, sizeError) + trailing).problem, "") << sizeError << trailing;
      }
      EXPECT_EQ(examineImage("a.tga", tgaOf(pixels) + trailing).problem, "") << trailing;
    }
  }
  EXPECT_EQ(examineImage("a.bmp", bmpOf(noise(4000)).substr(0, 2000)).problem, "is cut short");
}

TEST(Images, AJpegMayHavePaddingButNoWipedEnd) {
  for (const bool progressive : {false, true}) {
    const std::string jpeg = support::encodeJpeg({.width = 96, .height = 96, .progressive = progressive}, noise(9001));
    for (const std::string& spare :
         {std::string(64, '\0'), std::string(2000, '\0'), std::string(99, '\xFF'), repeated("spare bytes", 6)}) {
      EXPECT_EQ(examineImage("a.jpg", std::string(jpeg).insert(jpeg.size() - 2, spare)).problem, "") << spare.size();
    }
    for (const std::size_t wiped : {jpeg.size() / 2, jpeg.size() * 4 / 5}) {
      EXPECT_NE(examineImage("a.jpg", std::string(jpeg).replace(jpeg.size() - 2 - wiped, wiped, wiped, '\0')).problem,
                "");
    }
  }
}

TEST(Images, ALargeProgressiveJpegIsCheckedWholeOrRefused) {
  std::string jpeg = support::encodeJpeg({.width = 4096, .height = 4096, .channels = 3, .progressive = true}, "a");
  EXPECT_EQ(examineImage("a.jpg", jpeg).problem, "");
  const std::size_t wiped = jpeg.size() / 100 * 95;
  EXPECT_NE(examineImage("a.jpg", jpeg.replace(jpeg.size() - 2 - wiped, wiped, wiped, '\0')).problem, "");
  jpeg.replace(jpeg.find("\xFF\xC2") + 5, 4, "\x30\x01\x30\x01").append(1 << 20, '\0');
  EXPECT_EQ(examineImage("a.jpg", jpeg).problem, "is too large to check: decoding it would take over 512 MiB");
}

TEST(Images, APngFailsForAnUnknownChunkOnlyIfItIsCritical) {
  const auto withChunk = [](const std::string& type) {
    std::string chunk = littleEndianWords({0}) + type + littleEndianWords({0});
    auto* const bytes = reinterpret_cast<png_bytep>(chunk.data());
    png_save_uint_32(bytes + 8, static_cast<png_uint_32>(crc32(0, bytes + 4, 4)));
    return examineImage("a.png", somePng().insert(somePng().size() - 12, chunk));
  };
  EXPECT_EQ(withChunk("abCd").problem, "");
  EXPECT_EQ(withChunk("AbCd").problem, "is corrupt: AbCd: unhandled critical chunk");
}

TEST(Images, TheirVariantsAreKnown) {
  EXPECT_FALSE(examineImage("a.jpg", someJpeg(false)).variants.progressive);
  EXPECT_TRUE(examineImage("a.jpg", someJpeg(true)).variants.progressive);
  EXPECT_TRUE(examineImage("a.jpg", support::encodeJpeg({.width = 8, .height = 8, .channels = 4}, "a")).variants.cmyk);
  EXPECT_TRUE(examineImage("a.bmp", someBmp(true)).variants.runLength);
  EXPECT_TRUE(examineImage("a.bmp", bmpOf("abcd").replace(22, 4, 4, '\xFF')).variants.topDown);
  EXPECT_TRUE(examineImage("a.tga", someTga(true)).variants.runLength);
  EXPECT_FALSE(examineImage("a.tga", someTga(false)).variants.topDown);
  EXPECT_TRUE(examineImage("a.tga", someTga(false).replace(17, 1, " ")).variants.topDown);
}

}  // namespace
}  // namespace neurosis::unit
