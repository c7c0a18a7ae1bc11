// The package's clouds.billow is a sprite set, and then the true patterns, of which billow.wasm has small copies. It
// ends with their sizes, as 32-bit little-endian numbers, and a mark. small_set/join-full-set.js writes it.

const MARK = 'BLWP';
const PATTERN_COUNT = 4;
const ENDING_BYTES = 4 * PATTERN_COUNT + MARK.length;

/** Any other file is all sprites. */
export function splitFullSet(file: Uint8Array): { sprites: Uint8Array; patterns: Uint8Array[] } {
  const whole = { sprites: file, patterns: [] };
  let end = file.length - ENDING_BYTES;
  if (end < 0 || String.fromCharCode(...file.subarray(-MARK.length)) !== MARK) return whole;
  const sizes = new DataView(file.buffer, file.byteOffset + end);
  const patterns: Uint8Array[] = [];
  for (let i = PATTERN_COUNT - 1; i >= 0; i--) {
    const start = end - sizes.getUint32(4 * i, true);
    if (start < 0) return whole;
    patterns.unshift(file.subarray(start, end));
    end = start;
  }
  return { sprites: file.subarray(0, end), patterns };
}
