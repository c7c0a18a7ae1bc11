// A field of clouds for the two billboard peers, which leave layout and wind to their users.
import { MathUtils } from 'three';
import { WIND_SPEED } from '../scene.js';

const RADIUS = 20000;
const BASE = 1400;

/** Farthest first. A larger count has all the clouds of a smaller one. */
export function makeField(count) {
  MathUtils.seededRandom(7);
  const random = () => MathUtils.seededRandom();
  const clouds = Array.from({ length: Math.round(count) }, () => {
    const distance = RADIUS * Math.sqrt(random());
    const azimuth = 2 * Math.PI * random();
    const width = 700 + 1500 * random() ** 2;
    const height = width * (0.35 + 0.2 * random());
    const [east, north] = [distance * Math.sin(azimuth), distance * Math.cos(azimuth)];
    return { east, north, up: BASE + height / 2, width, height, distance, variety: random() };
  });
  return clouds.sort((a, b) => b.distance - a.distance);
}

export function drift(cloud, seconds) {
  cloud.east += WIND_SPEED * seconds;
}
