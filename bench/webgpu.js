// Times Billow beside three's SkyMesh in a WebGPURenderer, in turns. Run scripts/build-web first.
import { launch, newPage, serve } from '../web/test/support/browser.js';
import { ROOT } from '../web/test/support/files.js';

const ROUNDS = 2;
/** Billow's frames differ, as its caches are renewed. The others' are all alike. */
const framesOf = (name) => (name === 'Billow' ? 20 : 2);
const DEGREES_PER_SECOND = { still: 0, turning: 30 };

const server = await serve(ROOT);
const browser = await launch('webgpu');
try {
  const page = await newPage(browser);
  await page.goto(`${server.url}bench/webgpu.html`);
  const bench = await page.evaluateHandle(() => import('/bench/webgpu-page.js'));
  const { names, adapter } = await bench.evaluate(({ names, adapter }) => ({ names, adapter }));
  const time = (...values) => bench.evaluate((module, given) => module.time(...given), values);
  const rows = names.map((name) => ({ name, still: [], turning: [] }));
  for (const name of names) await time(name, framesOf(name), 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const row of rows) {
      console.error(`Round ${round + 1} of ${ROUNDS}: ${row.name}`);
      for (const [key, rate] of Object.entries(DEGREES_PER_SECOND)) {
        row[key].push(...(await time(row.name, framesOf(row.name), rate)));
      }
    }
  }
  if (page.complaints.length) throw new Error(page.complaints.join('\n'));
  const mean = (times) => times.reduce((sum, each) => sum + each) / times.length;
  console.log(`Mean frame times at 1280x720, in Chromium ${browser.version()} on ${adapter}\n`);
  console.log('| Sky | Still, ms | Times the first | Turning, ms | Times the first |\n|---|---|---|---|---|');
  for (const row of rows) {
    const costs = ['still', 'turning'].flatMap((key) => [mean(row[key]), mean(row[key]) / mean(rows[0][key])]);
    console.log(`| ${[row.name, ...costs.map((cost) => cost.toFixed(1))].join(' | ')} |`);
  }
} finally {
  await browser.close();
  await server.close();
}
