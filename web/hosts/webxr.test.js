// The demo page in a headset that IWER emulates. Its two eyes are the two halves of the canvas.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { newPage } from '../test/support/browser.js';
import { leave, shoot } from '../test/support/demo.js';
import { ROOT } from '../test/support/files.js';
import { assertAbove, assertBelow, useBrowser } from '../test/support/session.js';
import { difference, skyAndCloud } from './pages/pixels.js';
import { SCREENSHOTS } from './project.js';

const [WIDTH, HEIGHT] = [800, 400];
const half = (pixels, which) => pixels.filter((_, i) => Math.floor((2 * ((i >> 2) % WIDTH)) / WIDTH) === which);
const top = (pixels) => pixels.subarray(0, 0.4 * pixels.length);

/** In one call, since a page that draws without a pause is slow to answer. It gives a picture for each pose. */
async function visitInHeadset() {
  const { headset } = window;
  const [button, note, canvas] = ['headset', 'share-note', 'view'].map((id) => document.getElementById(id));
  const frame = () => new Promise((resolve) => headset.activeSession.requestAnimationFrame(resolve));
  if (button.hidden) throw new Error('the page does not offer the headset');
  button.click();
  while (!headset.activeSession?.renderState.baseLayer) {
    if (note.textContent) throw new Error(note.textContent);
    await new Promise(requestAnimationFrame);
  }
  const pictures = [];
  for (const roll of [0, Math.PI]) {
    headset.quaternion.set(0, 0, Math.sin(roll / 2), Math.cos(roll / 2));
    await frame();
    await frame();
    pictures.push(canvas.toDataURL());
  }
  button.click();
  return pictures;
}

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
    const [ahead, upsideDown] = (await page.evaluate(visitInHeadset)).map(
      (url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')).data,
    );
    mkdirSync(SCREENSHOTS, { recursive: true });
    writeFileSync(`${SCREENSHOTS}/webxr.png`, PNG.sync.write({ width: WIDTH, height: HEIGHT, data: ahead }));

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
