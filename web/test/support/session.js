import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { launch, newPage, serve } from './browser.js';
import { ROOT } from './files.js';

/** A browser and a server of `folder`, for the length of the suite that calls this. */
export function useBrowser(folder = 'web', gl = 'mesa') {
  const session = {
    /** Runs `work` in a fresh page, with the helpers of stage.js. The page must not complain. */
    async run(work, value, expected = []) {
      const page = await newPage(session.browser);
      try {
        await page.goto(`${session.url}test/support/page.html`);
        await page.evaluate(async () => void Object.assign(window, await import('/test/support/stage.js')));
        const result = await page.evaluate(work, value);
        assert.equal(page.complaints.length, expected.length, page.complaints.join('\n'));
        expected.forEach((pattern, i) => assert.match(page.complaints[i], pattern));
        return result;
      } finally {
        await page.close();
      }
    },
  };
  let server;
  before(async () => {
    server = await serve(ROOT + folder);
    Object.assign(session, { url: server.url, browser: await launch(gl) });
  });
  after(async () => {
    await session.browser?.close();
    await server?.close();
  });
  return session;
}

export function assertBelow(values, limit) {
  for (const [name, value] of Object.entries(values))
    assert.ok(value < limit, `${name}: ${value} is not below ${limit}`);
}

export function assertAbove(values, limit) {
  for (const [name, value] of Object.entries(values))
    assert.ok(value > limit, `${name}: ${value} is not above ${limit}`);
}
