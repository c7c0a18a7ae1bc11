// Pictures of clouds that are made of discs. It runs in Node.js and in the browser.

const PUFFS = [
  [-0.55, 0.15, 0.42],
  [0, -0.1, 0.55],
  [0.55, 0.15, 0.42],
  [-0.2, 0.25, 0.35],
  [0.25, 0.25, 0.35],
];

function paint(width, height, colourAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(colourAt(i % width, Math.floor(i / width)), 4 * i);
  return { width, height, data };
}

/** The opacity of a cloud with that middle and half-width. */
function cloudAt(x, y, [middleX, middleY, size]) {
  const insides = PUFFS.map(
    ([u, v, radius]) => size * radius - Math.hypot(x - middleX - size * u, y - middleY - size * v),
  );
  return Math.min(Math.max(Math.max(...insides) / 3, 0), 1);
}

const photograph = (clouds) =>
  paint(480, 320, (x, y) => {
    const opacity = Math.max(0, ...clouds.map((cloud) => cloudAt(x, y, cloud)));
    const white = 250 - y / 8 + 6 * Math.sin(x / 7) * Math.sin(y / 5);
    return [...[70 + y / 8, 120 + y / 8, 205].map((sky) => sky + (white - sky) * opacity), 255];
  });

/** A whole cloud, and one that is too small to be cut unaided. */
export const PHOTOGRAPH = photograph([
  [150, 140, 110],
  [390, 220, 26],
]);
export const WHOLE_BOX = [0.09, 0.22, 0.53, 0.64];
export const SMALL_BOX = [0.75, 0.62, 0.88, 0.75];
export const CLEAR_SKY = photograph([]);

export const PINK = [240, 150, 180];
export const PAINTED = paint(160, 120, (x, y) => [...PINK, 255 * cloudAt(x, y, [80, 60, 70])]);
