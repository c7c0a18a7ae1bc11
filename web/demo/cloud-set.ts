// The visitor's own clouds. A change is made to the list and to the sky together, or to neither.
import { MAX_PICTURES, packClouds, type Box, type CutCloud } from 'billow/cut';
import type { Sky } from 'billow/three';

/** Two boxes are round one cloud if they share this much of all that they cover. */
const SAME_PLACE = 0.6;

/** A cloud, or a whole set from a file. */
export interface Entry {
  file: File;
  /** Packed alone, so that its light is worked out only once. */
  set: Uint8Array;
  box?: Box;
  picture?: CutCloud['picture'] | ImageBitmap;
}

export const areaOf = ([left, top, right, bottom]: Box) => Math.max(right - left, 0) * Math.max(bottom - top, 0);

export const isSameFile = (a: File, b: File) => a.name === b.name && a.size === b.size;

export function isSamePlace(a?: Box, b?: Box): boolean {
  if (!a || !b) return a === b;
  const shared = areaOf([Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])]);
  return shared > SAME_PLACE * (areaOf(a) + areaOf(b) - shared);
}

export class CloudSet {
  entries: readonly Entry[] = [];
  isSaved = true;

  #packed?: Uint8Array<ArrayBuffer>;

  constructor(private readonly sky: Sky) {}

  /** Gives how many had room. One from the place of an earlier one replaces that. */
  async add(more: Entry[]): Promise<number> {
    const entries = [...this.entries];
    let taken = 0;
    for (const entry of more) {
      const earlier = entries.findIndex(({ file, box }) => isSameFile(file, entry.file) && isSamePlace(box, entry.box));
      if (earlier < 0 && entries.length === MAX_PICTURES) continue;
      entries[earlier < 0 ? entries.length : earlier] = entry;
      taken++;
    }
    if (taken) await this.#become(entries);
    return taken;
  }

  remove(entry: Entry): Promise<void> {
    return this.#become(this.entries.filter((each) => each !== entry));
  }

  /** As a download, which the browser never writes over another file unasked. */
  save(): void {
    if (!this.#packed) return;
    const href = URL.createObjectURL(new Blob([this.#packed], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: 'clouds.billow' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.isSaved = true;
  }

  async #become(entries: Entry[]): Promise<void> {
    const packed = entries.length ? await packClouds(entries.map(({ set }) => set)) : undefined;
    if (packed) this.sky.setClouds(packed);
    else this.sky.resetClouds();
    this.entries = entries;
    this.isSaved = !packed;
    this.#packed = packed;
  }
}
