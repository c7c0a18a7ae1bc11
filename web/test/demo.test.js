// The demo page, as a visitor uses it.
import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'node:test';
import { PRESETS, Sky } from '../dist/index.js';
import { newPage } from './support/browser.js';
import { DESKTOP, difference, leave, nextFrame, shoot, visit } from './support/demo.js';
import { read } from './support/files.js';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

/** Wide enough for the panel to start open. */
const SMALL = { viewport: { width: 644, height: 120 }, deviceScaleFactor: 0.5 };
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const STILL = '#pace=0&small=1';
const METAR = 'KSFO 121456Z 09030KT 10SM BKN020TCU';
const US_REPORT = 'KORD 121451Z 27010KT 10SM SCT030 SCT100 SCT250';

async function showReport(page, report) {
  await page.getByLabel('METAR').fill(report);
  await page.keyboard.press('Enter');
}

/** What the panel says, once the frame is drawn. */
async function readPanel(page) {
  await nextFrame(page);
  return page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    return {
      cover: Number.parseInt(text('cover-value')) / 100,
      kinds: text('layers').match(/[a-z]+ at [\d,]+/g) ?? text('layers'),
      wind: `${text('wind-value')} ${text('from-value')}`,
      figures: text('figures'),
      report: window.metar.value,
      chosen: document.querySelector('#presets :checked')?.id,
      disabled: [...document.querySelectorAll(':disabled')].map(({ id }) => id),
    };
  });
}

/** The sky that the page's link holds, rebuilt here. */
async function linkedSky(page, sky) {
  await page.evaluate(() => window.share.click());
  const link = new URLSearchParams((await page.evaluate(() => location.hash)).slice(1));
  sky.load(Buffer.from(link.get('saved'), 'base64'));
  const time = Number(link.get('time'));
  sky.update(time, [0, 40, 0]);
  return time;
}

/** The mean opacity above 10 degrees, over enough layouts to even out chance. */
function coverSeen(sky) {
  const [seeds, rays, lowest] = [12, 200, Math.sin(Math.PI / 18)];
  let sum = 0;
  for (let seed = 10; seed < 10 + seeds; seed++) {
    sky.setSeed(seed);
    sky.update(0);
    for (let i = 0; i < rays; i++) {
      const up = lowest + ((1 - lowest) * (i + 0.5)) / rays;
      sum += sky.opacity([Math.sin(2.4 * i), up / Math.sqrt(1 - up * up), Math.cos(2.4 * i)]);
    }
  }
  return sum / (seeds * rays);
}

async function linkValue(page, key) {
  await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).has(key));
  return Number(new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key));
}

describe('the demo page', () => {
  const session = useBrowser('web/site');
  // A failed test leaves its page drawing.
  afterEach(() => Promise.all(session.browser.contexts().map((context) => context.close())));

  it('shows progress, then the sky, with at most 2.2 MB beside the clouds, from its own server', async () => {
    const page = await newPage(session.browser, DESKTOP);
    const sizes = [];
    page.on('response', (response) => sizes.push(response.body().then(({ length }) => length)));
    const held = new Promise((resolve) => page.route('**/*.billow', resolve));
    await page.goto(`${session.url}#pace=0`);
    await page.waitForFunction(() => document.querySelector('progress').value > 0.1);
    assert.ok(await page.isVisible('progress'));
    await (await held).continue();
    await page.waitForSelector('#notice', { state: 'hidden' });
    assert.match(await page.textContent('#figures'), /^[\d,]{3,} billboards$/);
    assert.deepEqual(
      page.fetched.filter((url) => !url.startsWith(session.url)),
      [],
    );
    const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size);
    const besideTheClouds = bytes - read('web/dist/clouds.billow').length;
    assertBelow({ besideTheClouds }, 2.2e6);
    assertAbove({ besideTheClouds }, 1.2e6);
    await leave(page);
  });

  it('answers every control, and its link brings back the same picture', async () => {
    const page = await visit(session, STILL);
    let before = await shoot(page);
    const steps = {
      land: () => page.getByLabel('Land').uncheck(),
      preset: () => page.getByRole('radio', { name: 'storm' }).check(),
      metar: () => showReport(page, METAR),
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
    assert.deepEqual(await readPanel(again), await readPanel(page));
    assert.equal(await again.getAttribute('#metar', 'placeholder'), METAR);
    await leave(again);
    await leave(page);
  });

  it('shows the same sky on the box and on the dome, where it stands still and needs fewer controls', async () => {
    const page = await visit(session, `${STILL}&land=0&yaw=50&pitch=35`);
    const live = await shoot(page);
    for (const name of ['box', 'dome']) {
      await page.goto(`${session.url}#small=1&land=0&yaw=50&pitch=35&pace=60&method=${name}`);
      await shoot(page);
      assertBelow({ [name]: difference(await shoot(page), live) }, 3);
      const { disabled, figures } = await readPanel(page);
      assert.deepEqual(disabled, ['wind', 'from', 'pace', 'outlines']);
      assert.doesNotMatch(figures, /billboard/);
    }
    await leave(page);
  });

  it('flies where the visitor looks, and sees a deck from above', async () => {
    const view = '#small=1&preset=overcast&flying=1&hour=12';
    const page = await visit(session, `${view}&pace=1&height=4000&pitch=-50`, SMALL);
    const heightNow = async () => {
      await nextFrame(page);
      await page.evaluate(() => window.share.click());
      return linkValue(page, 'height');
    };
    assertAbove({ descent: (await heightNow()) - (await heightNow()) }, 0);
    const greenFrom = async (height) => {
      await page.goto(`${session.url}${view}&pace=0&height=${height}&pitch=-50`);
      await shoot(page);
      const greens = (await shoot(page)).filter((_, i) => i % 4 === 1);
      return greens.reduce((sum, level) => sum + level, 0) / greens.length;
    };
    assertAbove({ whitened: (await greenFrom(4000)) - (await greenFrom(800)) }, 40);
    await leave(page);
  });

  it('keeps the sunlight on the hills when a paused sky goes onto the box', async (t) => {
    const page = await visit(session, `${STILL}&preset=clear&pitch=0&fov=20&hour=12`, {
      viewport: { width: 96, height: 64 },
    });
    const [live, said] = [await shoot(page), await readPanel(page)];
    assert.deepEqual([said.kinds, said.cover, said.figures], ['No clouds', 0, '']);
    await page.locator('#box').dispatchEvent('click');
    const hills = (pixels) => pixels.subarray((3 / 8) * pixels.length, pixels.length / 2);
    const apart = difference(hills(await shoot(page)), hills(live));
    t.diagnostic(String(apart));
    assertBelow({ apart }, 3);
    await leave(page);
  });

  it('tells the truth about every preset and a report, and changes only the amount with Cover', async (t) => {
    const page = await visit(session, `${STILL}&land=0&preset=storm`, SMALL);
    const sky = await Sky.create({ clouds: 'small' });
    const errors = {};
    for (const name of [...PRESETS, US_REPORT]) {
      const isPreset = name !== US_REPORT;
      await (isPreset ? page.locator(`#${name}`).dispatchEvent('click') : showReport(page, name));
      const said = await readPanel(page);
      sky.jumpWeather(isPreset ? name : { metar: name });
      const { layers, wind } = sky.weather();
      const kinds = layers.map(({ type, base }) => `${type} at ${Math.round(base).toLocaleString('en')}`);
      assert.deepEqual(said.kinds, layers.length ? kinds : 'No clouds');
      assert.match(said.wind, new RegExp(`^${Math.round(wind.speed)} m/s`));
      assert.deepEqual([said.chosen, said.report], isPreset ? [name, ''] : [undefined, name]);
      errors[name] = Math.abs(said.cover - coverSeen(sky));
      await linkedSky(page, sky);
      const count = sky.billboardCount();
      assert.equal(said.figures, count ? `${count.toLocaleString('en')} billboards` : '');
      assert.deepEqual(said.disabled, [...(count ? [] : ['outlines']), ...(layers.length ? [] : ['reseed'])]);

      const cover = said.cover > 0.5 ? 0.3 : 0.6;
      await page.getByLabel('Cover').fill(String(cover));
      const after = await readPanel(page);
      assert.deepEqual([after.cover, after.wind, after.chosen, after.report], [cover, said.wind, undefined, '']);
      await linkedSky(page, sky);
      const apartFromAmounts = (list) => list.map((layer) => ({ ...layer, cover: 0, count: 0 }));
      if (layers.length) assert.deepEqual(apartFromAmounts(sky.weather().layers), apartFromAmounts(layers));
      errors[`${name} at ${cover}`] = Math.abs(cover - coverSeen(sky));
    }
    t.diagnostic(JSON.stringify(errors));
    assertBelow(errors, 0.1);
    await page.getByRole('button', { name: 'Show' }).click();
    const { cover, report } = await readPanel(page);
    assert.deepEqual({ cover, report }, { cover: 0.54, report: US_REPORT });
    await page.locator('#fair').dispatchEvent('click');
    assert.equal(await page.inputValue('#metar'), '');
    await leave(page);
  });

  it('brings the weather about whatever happens to the pace, and keeps its clouds when a paused wind changes', async () => {
    const page = await visit(session, `${STILL}&land=0&time=900`, SMALL);
    const [sky, storm] = await Promise.all([0, 1].map(() => Sky.create({ clouds: 'small', weather: 'storm' })));
    const before = await shoot(page);
    await page.getByLabel('Wind', { exact: true }).fill('30');
    await page.getByLabel('From', { exact: true }).fill('90');
    assertBelow({ moved: difference(await shoot(page), before) }, 0.5);

    for (const [control, value, secondsLeft] of [
      ['pace', 0, 0],
      ['pace', 1, 4],
      ['box', undefined, 0],
    ]) {
      // In one go, so that no frame passes and the change is sure to be on its way.
      await page.evaluate(
        ([control, value]) => {
          const slide = (value) => Object.assign(window.pace, { value }).dispatchEvent(new Event('input'));
          slide(0);
          document.getElementById('clear').click();
          slide(60);
          window.storm.click();
          if (control === 'pace') slide(value);
          else window.box.click();
        },
        [control, value],
      );
      const time = await linkedSky(page, sky);
      sky.update(time + secondsLeft + 0.01);
      assert.deepEqual(sky.weather(), storm.weather());
      storm.setSun(sky.almanac().sun);
      storm.update(time);
      if (!secondsLeft) assertBelow({ unlike: Math.abs(sky.light().ambient[1] / storm.light().ambient[1] - 1) }, 0.01);
    }
    await leave(page);
  });

  it('says how to look around, and shows that the link is copied, in a low window', async () => {
    const page = await visit(session, `${STILL}&land=0&preset=clear`, {
      viewport: { width: 800, height: 500 },
      permissions: ['clipboard-write'],
    });
    assert.ok(await page.getByText('Drag to look around').isVisible());
    await page.evaluate(() => window.share.scrollIntoView({ block: 'end' }));
    await page.getByText('Copy link').click();
    const [note, panel] = [await page.getByText('Copied').boundingBox(), await page.locator('#panel').boundingBox()];
    assertBelow({ bottom: note.y + note.height }, Math.min(panel.y + panel.height, 500) + 1);
    await page.press('#view', 'ArrowLeft');
    assert.ok(await page.getByText('Drag to look around').isHidden());
    await leave(page);
  });

  it('works by keyboard alone', async () => {
    const page = await visit(session, `${STILL}&land=0&preset=clear`);
    for (const key of ['Tab', 'ArrowRight', 'ArrowUp', '+']) await page.keyboard.press(key);
    assertAbove({ yaw: await linkValue(page, 'yaw'), raised: (await linkValue(page, 'pitch')) - 14 }, 2);
    assertBelow({ fov: await linkValue(page, 'fov') }, 60);
    for (const key of ['Tab', 'Tab', 'ArrowRight']) await page.keyboard.press(key);
    assert.ok(await page.isChecked('#fair'));
    await nextFrame(page);
    const reached = [];
    const order =
      'cover hour wind from pace natural look-group metar Show billboards outlines land flying small reseed share';
    while (reached.length < order.split(' ').length) {
      await page.keyboard.press('Tab');
      reached.push(await page.evaluate(() => document.activeElement.id || document.activeElement.textContent));
    }
    assert.equal(reached.join(' '), order);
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

  it('offers to try again when a file fails or stalls, in words for a visitor', async () => {
    const page = await newPage(session.browser, SMALL);
    const retry = page.getByRole('button', { name: 'Try again' });
    await page.route('**/*.wasm', (route) => route.fulfill({ status: 503 }), { times: 1 });
    await page.goto(`${session.url}${STILL}&land=0&preset=clear`);
    await retry.waitFor();
    assert.equal(await page.textContent('#notice-text'), 'The sky could not be loaded. Check your connection.');

    await page.clock.install();
    await page.route('**/*.wasm', () => {}, { times: 1 });
    await Promise.all([page.waitForRequest('**/*.wasm'), retry.click()]);
    await page.clock.fastForward(20_000);
    await page.getByText('The download has stalled').waitFor();

    await page.route('**/*.js', (route) => route.abort(), { times: 1 });
    await Promise.all([page.waitForEvent('load'), retry.click()]);
    await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
    await retry.click();
    await page.waitForSelector('#clear:checked');
    await page.waitForSelector('#notice', { state: 'hidden' });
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
