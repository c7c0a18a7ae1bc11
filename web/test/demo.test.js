// The demo page, as a visitor uses it.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { newPage } from './support/browser.js';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

const DESKTOP = { viewport: { width: 660, height: 280 } };
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const STILL = '#pace=0&small=1';
const METAR = 'KSFO 121456Z 09030KT 10SM BKN020';

async function visit(session, hash, options = DESKTOP) {
  const page = await newPage(session.browser, options);
  await page.goto(session.url + hash);
  await page.waitForSelector('#notice', { state: 'hidden' });
  return page;
}

async function leave(page) {
  assert.deepEqual(page.complaints, []);
  await page.close();
}

/** The view without the controls. */
async function shoot(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return PNG.sync.read(await page.screenshot({ style: '#panel { opacity: 0 } #view { outline: none }' })).data;
}

const difference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / (0.75 * a.length);

async function linkValue(page, key) {
  await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).has(key));
  return Number(new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key));
}

describe('the demo page', () => {
  const session = useBrowser('web/site');

  it('shows progress, then the sky, in at most 5 MB from its own server', async () => {
    const page = await newPage(session.browser, DESKTOP);
    const sizes = [];
    page.on('response', (response) => sizes.push(response.body().then(({ length }) => length)));
    const held = new Promise((resolve) => page.route('**/*.billow', resolve));
    await page.goto(`${session.url}#pace=0`);
    await page.waitForFunction(() => document.querySelector('progress').value > 0.2);
    assert.ok(await page.isVisible('progress'));
    await (await held).continue();
    await page.waitForSelector('#notice', { state: 'hidden' });
    assert.match(await page.textContent('#figures'), /^[\d,]{3,} clouds/);
    assert.deepEqual(
      page.fetched.filter((url) => !url.startsWith(session.url)),
      [],
    );
    const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size);
    assertBelow({ bytes }, 5e6);
    assertAbove({ bytes }, 4e6);
    await leave(page);
  });

  it('answers every control, and its link brings back the same picture', async () => {
    const page = await visit(session, STILL);
    let before = await shoot(page);
    const steps = {
      land: () => page.getByLabel('Land').uncheck(),
      preset: () => page.getByRole('radio', { name: 'storm' }).check(),
      metar: () =>
        page
          .getByLabel('METAR')
          .fill(METAR)
          .then(() => page.keyboard.press('Enter')),
      cover: () => page.getByLabel('Cover').fill('0.4'),
      hour: () => page.getByLabel('Time of day').fill('17.5'),
      seed: () => page.getByText('Other clouds').click(),
      outlines: () => page.getByLabel('Outlines').check(),
      async drag() {
        await page.mouse.move(600, 100);
        await page.mouse.down();
        await page.mouse.move(500, 130);
        await page.mouse.up();
      },
    };
    for (const [name, step] of Object.entries(steps)) {
      await step();
      const after = await shoot(page);
      assertAbove({ [name]: difference(after, before) }, 2);
      before = after;
    }
    assert.equal(await page.textContent('#wind-value'), '15 m/s');

    // A change of wind while time runs bends the clouds' paths, which the link must hold too.
    await page.getByLabel('Pace').fill('60');
    await page.waitForFunction(() => /frames a second/.test(document.getElementById('figures').textContent));
    await page.getByLabel('From', { exact: true }).fill('200');
    await page.getByLabel('Wind', { exact: true }).fill('35');
    await page.getByLabel('Pace').fill('0');
    await page.getByLabel('Outlines').uncheck();
    await page.getByText('Copy link').click();
    assert.match(page.url(), /saved=/);
    const again = await visit(session, new URL(page.url()).hash);
    assertBelow({ apart: difference(await shoot(again), await shoot(page)) }, 1.5);
    assert.equal(await again.inputValue('#metar'), METAR);
    await leave(again);
    await leave(page);
  });

  it('shows the same sky on the box and on the dome, where it stands still', async () => {
    const page = await visit(session, `${STILL}&land=0&yaw=50&pitch=35`);
    const live = await shoot(page);
    for (const name of ['box', 'dome']) {
      await page.getByRole('radio', { name }).check();
      await page.getByLabel('Pace').fill('60');
      await shoot(page);
      assertBelow({ [name]: difference(await shoot(page), live) }, 3);
    }
    await leave(page);
  });

  it('works by keyboard alone', async () => {
    const page = await visit(session, `${STILL}&land=0`);
    for (const key of ['Tab', 'ArrowRight', 'ArrowUp', '+']) await page.keyboard.press(key);
    assertAbove({ yaw: await linkValue(page, 'yaw'), raised: (await linkValue(page, 'pitch')) - 14 }, 2);
    assertBelow({ fov: await linkValue(page, 'fov') }, 60);
    for (const key of ['Tab', 'Tab', 'ArrowRight']) await page.keyboard.press(key);
    assert.ok(await page.isChecked('#broken'));
    const reached = [];
    for (let i = 0; i < 13; i++) {
      await page.keyboard.press('Tab');
      reached.push(await page.evaluate(() => document.activeElement.id || document.activeElement.textContent));
    }
    assert.equal(reached.join(' '), 'cover hour wind from pace metar Show billboards outlines land small reseed share');
    await leave(page);
  });

  it('fits a phone, and turns and zooms by touch', async () => {
    const page = await visit(session, `${STILL}&land=0`, PHONE);
    const screen = await page.context().newCDPSession(page);
    async function touch(from, to) {
      const points = (xs) => xs.map((x, id) => ({ x, y: 200, id }));
      await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: points(from) });
      await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: points(to) });
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await touch([250], [100]);
    assertAbove({ yaw: await linkValue(page, 'yaw') }, 10);
    await touch([120, 200], [60, 260]);
    assertBelow({ fov: await linkValue(page, 'fov') }, 40);
    assert.ok(await page.isHidden('#cover'));
    await page.tap('summary');
    await page.tap('#overcast');
    assert.equal(await page.textContent('#cover-value'), '100%');
    const widths = await page.evaluate(() => [document.documentElement, window.panel].map((each) => each.scrollWidth));
    assert.deepEqual(widths, [320, 320]);
    await leave(page);
  });

  it('keeps text from the link and the field as text, and gets over a broken link', async () => {
    const markup = '<img src=x onerror=document.title=1><b>bold</b>';
    const link = new URLSearchParams({
      metar: markup,
      preset: markup,
      saved: markup,
      hour: 'NaN',
      fov: '1e99',
      seed: -3.5,
    });
    const page = await visit(session, `${STILL}&land=0&${link}&%=%`);
    assert.equal(await page.inputValue('#metar'), markup);
    assert.notEqual(await page.textContent('#metar-error'), '');
    assert.ok(await page.isChecked('#scattered'));
    const before = await shoot(page);
    await page.fill('#metar', `${markup} again`);
    await page.keyboard.press('Enter');
    assert.equal(await page.getAttribute('#metar', 'aria-invalid'), 'true');
    assert.equal(difference(await shoot(page), before), 0);
    assert.equal(await page.locator('img, b').count(), 0);
    await page.evaluate((hash) => (location.hash = hash), `${STILL}&land=0&preset=cirrus`);
    await page.waitForSelector('#cirrus:checked');
    assert.equal(await page.textContent('#metar-error'), '');
    await leave(page);
  });

  it('says that the context is lost, and carries on when it is back', async () => {
    const page = await visit(session, STILL);
    const before = await shoot(page);
    await page.evaluate(() => {
      window.losing = window.view.getContext('webgl2').getExtension('WEBGL_lose_context');
      window.losing.loseContext();
    });
    await page.getByText('graphics device was lost').waitFor();
    await page.evaluate(() => window.losing.restoreContext());
    await page.waitForSelector('#notice', { state: 'hidden' });
    assertBelow({ apart: difference(await shoot(page), before) }, 0.5);
    await leave(page);
  });

  it('says so when a file does not arrive', async () => {
    const page = await newPage(session.browser, DESKTOP);
    await page.route('**/*.wasm', (route) => route.fulfill({ status: 503 }));
    await page.goto(session.url);
    await page.getByText(/could not start: cannot load .*503/).waitFor();
    await page.close();
  });
});

describe('the demo page without WebGL 2', () => {
  const session = useBrowser('web/site', 'none');

  it('says so, and downloads no sky', async () => {
    const page = await newPage(session.browser, DESKTOP);
    await page.goto(session.url);
    await page.getByText('needs WebGL 2').waitFor();
    assert.ok(await page.isHidden('progress'));
    assert.deepEqual(
      page.fetched.filter((url) => /\.(wasm|billow)$/.test(url)),
      [],
    );
  });
});
