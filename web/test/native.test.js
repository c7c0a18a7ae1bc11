// The browser draws what the command draws.
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { billow, scratchFolder } from './support/files.js';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

const [WIDTH, HEIGHT, SEED, TIME] = [320, 180, 7, 123.4];
const SKIES = [
  { weather: 'scattered', sun: { azimuth: 235, elevation: 46 } },
  { weather: 'storm', sun: { azimuth: 20, elevation: 6 } },
  { weather: 'mackerel', sun: { azimuth: 220, elevation: 25 } },
  { weather: 'paper', sun: { azimuth: 220, elevation: -20 } },
];

/** Rows from the bottom, as GL has them. */
function drawNatively({ weather, sun }) {
  const file = `${scratchFolder()}/sky.png`;
  const flags = {
    preset: weather,
    sun: `${sun.azimuth},${sun.elevation}`,
    size: `${WIDTH}x${HEIGHT}`,
    seed: SEED,
    time: TIME,
  };
  billow('render', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`), '-o', file);
  const { data } = PNG.sync.read(readFileSync(file));
  const rowAt = (y) => [...data.subarray(4 * WIDTH * y, 4 * WIDTH * (y + 1))];
  return Array.from({ length: HEIGHT }, (_, y) => rowAt(HEIGHT - 1 - y)).flat();
}

for (const [gl, skies, tolerance] of [
  ['mesa', SKIES, 0.1],
  ['swiftshader', SKIES.slice(0, 1), 0.5],
]) {
  describe(`on ${gl}`, () => {
    const session = useBrowser('web', gl);

    for (const options of skies) {
      it(`${options.weather} is the same sky as the native one`, async (t) => {
        const { device, reference, cached, later, small } = await session.run(
          async ({ native, options, size, time }) => {
            async function compare(quality, clouds, delay) {
              const { gl, sky, shoot } = await makePainter({ sky: { ...options, clouds }, size, quality });
              sky.update(time + delay, [0, 2, 0]);
              window.device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
              return difference(shoot(), native);
            }
            return {
              reference: await compare('reference', 'full', 0),
              cached: await compare('medium', 'full', 0),
              later: await compare('reference', 'full', 60),
              small: await compare('reference', 'small', 0),
              device: window.device,
            };
          },
          { native: drawNatively(options), options: { ...options, seed: SEED }, size: [WIDTH, HEIGHT], time: TIME },
        );
        t.diagnostic(JSON.stringify({ device, reference, cached, later, small }));
        if (/swiftshader/i.test(device) !== (gl === 'swiftshader')) throw new Error(`this ran on ${device}`);
        assertBelow({ reference }, tolerance);
        assertBelow({ cached }, 2.5);
        // Its pixels are not square. Drawn as if they were, its clouds would be cut off.
        assertBelow({ small }, Math.min(7, 0.75 * later));
        assertAbove({ later }, 2);
      });
    }
  });
}
