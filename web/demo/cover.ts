// How much of the sky some layers cover, and the same layers with more or less cloud.
import type { Layer, Sky } from 'billow/three';

const MAX_COUNT = 4096;
const SEEDS = [1, 2, 3, 4];
const RAYS = 500;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Cover is of the sky above 10 degrees. */
const LOWEST_SINE = Math.sin(Math.PI / 18);

const measured = new Map<string, number>();

/** For when the sky has other shapes. */
export const forgetCovers = () => measured.clear();

function coverSeen(sky: Sky): number {
  let sum = 0;
  for (let i = 0; i < RAYS; i++) {
    const up = LOWEST_SINE + ((1 - LOWEST_SINE) * (i + 0.5)) / RAYS;
    const out = Math.sqrt(1 - up * up);
    sum += sky.opacity([out * Math.sin(GOLDEN_ANGLE * i), up, out * Math.cos(GOLDEN_ANGLE * i)]);
  }
  return sum / RAYS;
}

/** A counted layer states no cover, so it is laid out and looked at. That leaves the sky in need of an update. */
function coverOf(sky: Sky, layer: Layer): number {
  const key = JSON.stringify(layer);
  let cover = layer.cover ?? measured.get(key);
  if (cover !== undefined) return cover;
  const saved = sky.save();
  sky.jumpWeather({ layers: [layer] });
  cover = 0;
  for (const seed of SEEDS) {
    sky.setSeed(seed);
    sky.update(0);
    cover += coverSeen(sky) / SEEDS.length;
  }
  sky.load(saved);
  measured.set(key, cover);
  return cover;
}

/** Layers overlap at random, so their gaps multiply. */
const together = (covers: number[]) => 1 - covers.reduce((clear, cover) => clear * (1 - cover), 1);

export const totalCover = (sky: Sky, layers: Layer[]) => together(layers.map((layer) => coverOf(sky, layer)));

/** Each layer keeps its type, its height and its share. A sky with no clouds gets cumulus. */
export function withCover(sky: Sky, layers: Layer[], wanted: number): Layer[] {
  const covers = layers.map((layer) => coverOf(sky, layer));
  const largest = Math.max(0, ...covers);
  if (!largest) return sky.resolveWeather({ cover: wanted }).layers;
  const withLargestAt = (share: number) => covers.map((cover) => (cover / largest) * share);
  let [low, high] = [0, wanted];
  while (high - low > 1e-5) {
    const middle = (low + high) / 2;
    if (together(withLargestAt(middle)) < wanted) low = middle;
    else high = middle;
  }
  return withLargestAt(high).map((cover, i) => {
    const { count } = layers[i];
    if (count === undefined) return { ...layers[i], cover };
    const more = covers[i] && Math.log(1 - cover) / Math.log(1 - covers[i]);
    return { ...layers[i], count: Math.min(Math.round(count * more), MAX_COUNT) };
  });
}
