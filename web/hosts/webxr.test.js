// The demo page in a headset that IWER emulates. Its two eyes are the two halves of the canvas.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { newPage } from '../test/support/browser.js';
import { leave, nextFrame, shoot } from '../test/support/demo.js';
import { ROOT } from '../test/support/files.js';
import { assertAbove, assertBelow, useBrowser } from '../test/support/session.js';
import { difference, skyAndCloud } from './pages/pixels.js';
import { SCREENSHOTS } from './project.js';

const [WIDTH, HEIGHT] = [720, 360];
const half = (pixels, which) => pixels.filter((_, i) => Math.floor((2 * ((i >> 2) % WIDTH)) / WIDTH) === which);
const top = (pixels) => pixels.subarray(0, 0.4 * pixels.length);

describe('the demo page in a headset', () => {
  const session = useBrowser('web/site');

  it('shows both eyes one sky, which stays where it is as the head turns, and comes back to the page', async () => {
    const page = await newPage(session.browser, { viewport: { width: WIDTH, height: HEIGHT } });
    await page.addInitScript({ path: `${ROOT}build/hosts/webxr/node_modules/iwer/build/iwer.min.js` });
    await page.addInitScript(() => {
      window.headset = new window.IWER.XRDevice(window.IWER.metaQuest3, { stereoEnabled: true });
      window.headset.installRuntime({ forceInstall: true });
    });
    await page.goto(`${session.url}#pace=0&small=1`);
    await page.waitForSelector('#notice', { state: 'hidden' });
    const before = await shoot(page);
    const press = () => page.evaluate(() => document.getElementById('headset').click());
    async function look(quaternion) {
      await page.evaluate((parts) => void window.headset.quaternion.set(...parts), quaternion);
      await nextFrame(page);
      return shoot(page);
    }

    await press();
    await page.waitForFunction(() => window.headset.activeSession?.renderState.baseLayer);
    const ahead = await look([0, 0, 0, 1]);
    const upsideDown = await look([0, 0, 1, 0]);
    mkdirSync(SCREENSHOTS, { recursive: true });
    writeFileSync(`${SCREENSHOTS}/webxr.png`, PNG.sync.write({ width: WIDTH, height: HEIGHT, data: ahead }));
    await press();
    await page.waitForFunction(() => !window.headset.activeSession);

    const turnedBack = new Uint8Array(new Uint32Array(new Uint8Array(upsideDown).buffer).reverse().buffer);
    assertAbove({ ...skyAndCloud(half(ahead, 1)), changed: difference(ahead, before) / 100 }, 0.03);
    assertBelow(
      { eyes: difference(top(half(ahead, 0)), top(half(ahead, 1))), rolled: difference(top(ahead), top(turnedBack)) },
      1.5,
    );
    assert.ok(difference(await shoot(page), before) < 1.5, 'the page is as it was');
    await leave(page);
  });
});
