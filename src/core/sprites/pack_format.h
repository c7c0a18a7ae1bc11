/* The layout of `clouds.billow`. Numbers are 32 bits, little-endian; lengths and angles are signed, in 65,536ths.
 *
 *   file   "BLWSPRT\n", version, shape count, the shapes
 *   shape  kind, view count, the views
 *   view   elevation, left, right, bottom, top, width, height, then two pictures
 *
 * A picture is its size in bytes and a grey JPEG of one sequential scan, without restart markers. The first is the
 * optical depth. The second is the eight half-size planes, one after another down the picture. */
#ifndef BILLOW_CORE_PACK_FORMAT_H
#define BILLOW_CORE_PACK_FORMAT_H

#define PACK_MAGIC "BLWSPRT\n"
#define PACK_FIXED_ONE 65536.0f
enum { PACK_MAGIC_BYTES = 8, PACK_VERSION = 1, PACK_MOST_BYTES = 256 << 20 };

#endif
