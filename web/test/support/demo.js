// Visiting the demo page.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { newPage } from './browser.js';

export const DESKTOP = { viewport: { width: 660, height: 280 } };

export async function visit(session, hash, options = DESKTOP) {
  const page = await newPage(session.browser, options);
  await page.goto(session.url + hash);
  await page.waitForSelector('#notice', { state: 'hidden' });
  return page;
}

export async function leave(page) {
  assert.deepEqual(page.complaints, []);
  await page.close();
}

export const nextFrame = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** The view without the controls. */
export async function shoot(page) {
  await nextFrame(page);
  return PNG.sync.read(await page.screenshot({ style: 'details, #hint { opacity: 0 } #view { outline: none }' })).data;
}

export const difference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / (0.75 * a.length);
