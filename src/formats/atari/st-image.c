#include "formats/atari/st-image.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/atari/big-endian.h"

/* Values of the resolution word. */
constexpr unsigned LOW_RESOLUTION = 0;
constexpr unsigned COMPRESSED_FLAG = 0x8000;

constexpr int PLANE_COUNT = 4;
constexpr int PLANE_BYTES = MH_ST_WIDTH / 8; /* Per scan line. */

/* Returns bit `plane` of `count` palette indices, with the leftmost pixel most significant. */
static unsigned
gather_plane(const uint32_t *pixels, int count, int plane) {
  unsigned bits = 0;
  for (int i = 0; i < count; i++)
    bits = bits << 1 | (pixels[i] >> plane & 1);
  return bits;
}

/* Interleaved bitplanes: each group of 16 pixels is four words, one per plane. */
static void
append_screen(GByteArray *bytes, const MhImage *image) {
  g_assert(image->width == MH_ST_WIDTH && image->height == MH_ST_HEIGHT);
  for (int first = 0; first < MH_ST_WIDTH * MH_ST_HEIGHT; first += 16)
    for (int plane = 0; plane < PLANE_COUNT; plane++)
      mh_append_be16(bytes, gather_plane(image->pixels + first, 16, plane));
}

static GByteArray *
start_degas(unsigned resolution_word, const uint16_t palette[MH_ATARI_PALETTE_SIZE]) {
  GByteArray *bytes = g_byte_array_new();
  mh_append_be16(bytes, resolution_word);
  mh_append_be16_array(bytes, palette, MH_ATARI_PALETTE_SIZE);
  return bytes;
}

/* DEGAS Elite's four cycles: their first entries, last entries, directions and speeds. */
static void
append_cycle_trailer(GByteArray *bytes, MhSpan cycle) {
  enum { OFF = 1, UPWARD = 2, FASTEST = 128 };
  uint16_t words[] = {0, 4, 8, 12, 3, 7, 11, 15, OFF, OFF, OFF, OFF, FASTEST, 84, 42, 0};
  if (cycle.first < cycle.end) {
    words[0] = (uint16_t)cycle.first;
    words[4] = (uint16_t)(cycle.end - 1);
    words[8] = UPWARD;
    words[12] = FASTEST - MH_ST_CYCLE_DELAY;
  }
  mh_append_be16_array(bytes, words, G_N_ELEMENTS(words));
}

GBytes *
mh_encode_degas(const MhImage *image, const uint16_t palette[MH_ATARI_PALETTE_SIZE], MhSpan cycle) {
  GByteArray *bytes = start_degas(LOW_RESOLUTION, palette);
  append_screen(bytes, image);
  /* Without the trailer, the file has the length that the original DEGAS and most demo code expect.
   */
  if (cycle.first < cycle.end)
    append_cycle_trailer(bytes, cycle);
  return g_byte_array_free_to_bytes(bytes);
}

static int
count_repeats(const guint8 line[PLANE_BYTES], int first) {
  int end = first;
  while (end < PLANE_BYTES && line[end] == line[first])
    end++;
  return end - first;
}

/* A run that crossed from one plane to the next would crash DEGAS Elite. */
static void
append_packbits(GByteArray *bytes, const guint8 line[PLANE_BYTES]) {
  for (int first = 0, count = 0; first < PLANE_BYTES; first += count) {
    count = count_repeats(line, first);
    bool is_run = count > 1;
    while (!is_run && first + count < PLANE_BYTES && count_repeats(line, first + count) < 3)
      count++;
    g_byte_array_append(bytes, &(guint8){(guint8)(is_run ? 257 - count : count - 1)}, 1);
    g_byte_array_append(bytes, line + first, is_run ? 1 : (guint)count);
  }
}

GBytes *
mh_encode_degas_packed(const MhImage *image, const uint16_t palette[MH_ATARI_PALETTE_SIZE],
                       MhSpan cycle, GError **error) {
  /* DEGAS Elite reads at most the size of an uncompressed file. */
  constexpr guint MAX_FILE_SIZE = 32034;
  g_autoptr(GByteArray) bytes = start_degas(COMPRESSED_FLAG | LOW_RESOLUTION, palette);
  for (size_t row = 0; row < MH_ST_HEIGHT; row++)
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
      guint8 line[PLANE_BYTES];
      for (size_t i = 0; i < PLANE_BYTES; i++)
        line[i] = (guint8)gather_plane(image->pixels + row * MH_ST_WIDTH + 8 * i, 8, plane);
      append_packbits(bytes, line);
    }
  append_cycle_trailer(bytes, cycle);
  if (bytes->len <= MAX_FILE_SIZE)
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
  mh_set_failure(
      error,
      _("the image compresses to %u bytes, above the limit of %u for .pc1; use .pi1, or no dither"),
      bytes->len, MAX_FILE_SIZE);
  return nullptr;
}

GBytes *
mh_encode_neochrome(const MhImage *image, const uint16_t palette[MH_ATARI_PALETTE_SIZE],
                    MhSpan cycle) {
  enum { HEADER_BYTES = 128, VALID_FLAG = 0x8000, SLIDE_SHOW_STEPS = 30 };
  static const char BLANK_NAME[] = "        .   ";
  GByteArray *bytes = g_byte_array_new();
  mh_append_be16(bytes, 0);
  mh_append_be16(bytes, LOW_RESOLUTION);
  mh_append_be16_array(bytes, palette, MH_ATARI_PALETTE_SIZE);
  g_byte_array_append(bytes, (const guint8 *)BLANK_NAME, sizeof BLANK_NAME - 1);
  if (cycle.first < cycle.end) {
    mh_append_be16(bytes, (unsigned)(VALID_FLAG | cycle.first << 4 | (cycle.end - 1)));
    mh_append_be16(bytes, VALID_FLAG | (MH_ST_CYCLE_DELAY + 1));
    /* SLIDENEO shows a cycling image for this many steps. */
    mh_append_be16(bytes, SLIDE_SHOW_STEPS);
  }
  while (bytes->len < HEADER_BYTES)
    mh_append_be16(bytes, 0);
  append_screen(bytes, image);
  return g_byte_array_free_to_bytes(bytes);
}

GBytes *
mh_encode_st_palette(const uint16_t palette[MH_ATARI_PALETTE_SIZE]) {
  GByteArray *bytes = g_byte_array_new();
  mh_append_be16_array(bytes, palette, MH_ATARI_PALETTE_SIZE);
  return g_byte_array_free_to_bytes(bytes);
}
