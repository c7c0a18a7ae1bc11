// Cutting by hand on the demo page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { afterEach, describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { difference, leave, shoot, visit } from './support/demo.js';
import { CLEAR_SKY, PAINTED, PHOTOGRAPH, SMALL_BOX } from './support/pictures.js';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

const WINDOW = { viewport: { width: 700, height: 600 }, deviceScaleFactor: 0.25 };
const PHONE = { viewport: { width: 320, height: 568 }, deviceScaleFactor: 0.25, hasTouch: true, isMobile: true };
const STILL = '#pace=0&small=1&land=0&pitch=30';

const png = (name, pixels) => ({ name, mimeType: 'image/png', buffer: PNG.sync.write(pixels) });

/** Does something, and gives what the panel says once all is done. */
async function after(page, action) {
  await action;
  await page.waitForSelector('#cutting[aria-busy=false]');
  return { note: await page.textContent('#cut-note'), tiles: await page.locator('#tiles li').count() };
}

async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle(
    (given) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of given) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    files.map(({ name, buffer }) => [name, [...buffer]]),
  );
  await page.dispatchEvent('#view', 'dragover', { dataTransfer });
  assert.ok(await page.isVisible('#drop-veil'));
  return after(page, page.dispatchEvent('#drop-veil', 'drop', { dataTransfer }));
}

/** The ends of a drag across a box of the photograph, from its bottom right. */
async function cornersOf(page, [left, top, right, bottom]) {
  const { x, y, width, height } = await page.locator('#photograph').boundingBox();
  return [
    { x: x + right * width, y: y + bottom * height },
    { x: x + left * width, y: y + top * height },
  ];
}

async function dragBox(page, box) {
  const [from, to] = await cornersOf(page, box);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  return after(page, page.mouse.up());
}

const wouldWarn = (page) => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

describe('cutting on the demo page', () => {
  const session = useBrowser('web/site');
  afterEach(() => Promise.all(session.browser.contexts().map((context) => context.close())));

  it('goes from a drop and a box to a set that brings back the same sky, and sends nothing', async () => {
    const page = await visit(session, `${STILL}&preset=overcast`, WINDOW);
    assert.doesNotMatch(page.fetched.join(), /cut-|worker-/);
    const requests = [];
    page.context().on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
    assert.equal((await drop(page, png('photo.png', PHOTOGRAPH))).tiles, 1);
    assert.ok(await page.isChecked('#paper'));
    const one = await shoot(page);
    assert.equal((await dragBox(page, SMALL_BOX)).tiles, 2);
    assert.equal((await dragBox(page, SMALL_BOX)).tiles, 2);
    assert.equal(await page.locator('.kept').count(), 2);
    const two = await shoot(page);
    assertAbove({ second: difference(two, one) }, 0.5);

    assert.ok(await wouldWarn(page));
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save the set').click()]);
    const saved = { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
    assert.ok(!(await wouldWarn(page)));
    const ownFiles = new RegExp(`^GET ${session.url}assets/(cut|worker|icon)-[\\w-]+\\.(wasm|js|svg)$`);
    assert.deepEqual(
      requests.filter((request) => !ownFiles.test(request)),
      [],
    );
    assert.equal(requests.filter((request) => request.endsWith('.wasm')).length, 1);

    const again = await visit(session, `${STILL}&preset=paper`, WINDOW);
    const builtIn = await shoot(again);
    assertAbove({ own: difference(two, builtIn) }, 3);
    await drop(again, saved);
    assertBelow({ apart: difference(await shoot(again), two) }, 1);
    const { tiles } = await after(again, again.getByLabel('Take out cloud 1').click());
    assertBelow({ tiles, apart: difference(await shoot(again), builtIn) }, 0.5);
    await leave(again);
    await leave(page);
  });

  it('says why there is no cloud or what is wrong with a file, and changes nothing', async () => {
    const page = await visit(session, `${STILL}&preset=broken`, WINDOW);
    const before = await shoot(page);
    const words = Buffer.from('some words that are no picture');
    for (const [file, note] of [
      [png('blue.png', CLEAR_SKY), 'blue.png: no cloud: its sky is clear.'],
      [{ name: 'a.jpg', buffer: words }, /^a.jpg: damaged, or not a picture/],
      [{ name: 'a.billow', buffer: words }, /^a.billow: this is not a Billow sprite set/],
    ]) {
      const said = await drop(page, file);
      assert.match(said.note, new RegExp(note));
      assert.equal(said.tiles, 0);
    }
    assert.match((await dragBox(page, [0.2, 0.2, 0.6, 0.6])).note, /^blue.png: no cloud: /);
    assert.equal(difference(await shoot(page), before), 0);
    assert.ok((await page.isChecked('#broken')) && !(await wouldWarn(page)));
    await leave(page);
  });

  it('gets over a failed download, and takes painted clouds as they are', async () => {
    const page = await visit(session, STILL, WINDOW);
    await page.route('**/cut-*.wasm', (route) => route.fulfill({ status: 503 }), { times: 1 });
    assert.match((await drop(page, png('pink.png', PAINTED))).note, /Check your connection/);
    assert.equal((await drop(page, png('pink.png', PAINTED))).tiles, 1);
    assert.ok(await page.isChecked('#scattered'));
    const pinkness = (pixels) => pixels.filter((red, i) => i % 4 === 0 && red > pixels[i + 1] + 50).length;
    assert.equal(pinkness(await shoot(page)), 0);
    await page.getByLabel('As photographed').check();
    assertAbove({ pink: pinkness(await shoot(page)) }, 500);
    await page.close();
  });

  it('cuts again by keyboard what was taken out, and by touch on a phone', async () => {
    const page = await visit(session, STILL, PHONE);
    await page.tap('#cutting summary');
    await after(page, page.setInputFiles('#choose', png('photo.png', PHOTOGRAPH)));
    assert.equal((await after(page, page.getByLabel('Take out cloud 1').press('Enter'))).tiles, 0);
    assert.equal((await after(page, page.getByTitle('taken out by hand').press('Enter'))).tiles, 1);
    await page.locator('#photograph').scrollIntoViewIfNeeded();
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    const [from, to] = await cornersOf(page, SMALL_BOX);
    await touch('touchStart', from);
    await touch('touchMove', to);
    await touch('touchEnd');
    await page.getByLabel('Take out cloud 2').waitFor();
    const widths = await page.evaluate(() =>
      [document.documentElement, window.cutting].map((each) => each.scrollWidth),
    );
    assert.deepEqual(widths, [320, 320]);
    await leave(page);
  });
});
