// The demo page's controls for art direction.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { difference, leave, shoot, visit } from './support/demo.js';
import { assertAbove, useBrowser } from './support/session.js';

describe("the demo page's look", () => {
  const session = useBrowser('web/site');

  it('opens a style from a link, drops adjustments that it cannot read, and takes new ones', async () => {
    const small = { viewport: { width: 644, height: 120 }, deviceScaleFactor: 0.5 };
    const page = await visit(session, '#pace=0&small=1&land=0&style=anime&look={', small);
    assert.ok(await page.getByLabel('anime').isChecked());
    const before = await shoot(page);
    await page.getByLabel('Controls of the look').selectOption('air');
    await page.getByLabel('day zenith').fill('#ff0000');
    assertAbove({ repainted: difference(await shoot(page), before) }, 5);
    await page.waitForFunction(() => location.hash.includes('dayZenith'));
    await leave(page);
  });
});
