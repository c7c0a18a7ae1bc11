// Sets each peer to the same cloud in view, then times them in turns. docs/performance.md has the method.
import { mkdirSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from '../web/node_modules/vite/dist/node/index.js';
import { launch, newPage, serve } from '../web/test/support/browser.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const [WIDTH, HEIGHT] = [1280, 720];
const TARGET_CLOUD = 0.42;
const TURNING_DEGREES_PER_SECOND = 30;

/**
 * `amounts` bracket the peer's own measure of cloud, which is sought in a window `shrink` times smaller. `frames` are
 * timed in each round, and `settling` are drawn first: takram builds its picture over 16.
 */
const PEERS = {
  billow: { title: 'Billow', amounts: [0.1, 0.6], shrink: 1, frames: 120, settling: 2 },
  'three-sky': { title: 'three.js Sky', amounts: [0.3, 0.7], shrink: 1, frames: 20, settling: 1 },
  pmndrs: { title: '@pmndrs/vanilla Clouds', amounts: [50, 800], shrink: 2, frames: 10, settling: 1 },
  cesium: { title: 'CesiumJS CloudCollection', amounts: [200, 2500], shrink: 5, frames: 3, settling: 3 },
  'takram-low': { title: '@takram/three-clouds, low', amounts: [0.2, 0.5], shrink: 5, frames: 3, settling: 16 },
  'takram-high': { title: '@takram/three-clouds, default', amountOf: 'takram-low', frames: 1, settling: 16 },
};

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: Object.keys(PEERS).join() },
    rounds: { type: 'string', default: '3' },
    gl: { type: 'string', default: 'mesa' },
    help: { type: 'boolean' },
  },
});
const names = options.only.split(',');
const rounds = Number(options.rounds);
const isValid = names.every((name) => name in PEERS) && rounds >= 1 && ['mesa', 'swiftshader'].includes(options.gl);
if (options.help || !isValid) {
  console.error(`bench/run [--only ${Object.keys(PEERS).join()}] [--rounds 3] [--gl mesa|swiftshader]`);
  console.error('Prints a table, and writes results.json and a picture from each peer into bench/out.');
  process.exit(options.help ? 0 : 2);
}

async function open(browser, url, name, width, height) {
  const page = await newPage(browser);
  await page.goto(`${url}out/page/index.html`);
  const call = (method, ...values) => page.evaluate(([key, rest]) => window.bench[key](...rest), [method, values]);
  const [module, preset] = name.startsWith('takram') ? name.split('-') : [name];
  const device = await call('open', module, width, height, preset);
  return { page, call, device };
}

async function show(call, name, amount) {
  await call('setAmount', amount);
  await call('time', PEERS[name].settling);
}

/** By bisection. */
async function findAmount(browser, url, name) {
  const { page, call } = await open(browser, url, name, WIDTH / PEERS[name].shrink, HEIGHT / PEERS[name].shrink);
  let [low, high] = PEERS[name].amounts;
  let best = { miss: Infinity };
  for (let step = 0; step < 8 && best.miss > 0.004; step++) {
    const amount = (low + high) / 2;
    await show(call, name, amount);
    const excess = (await call('cloudInView')) - TARGET_CLOUD;
    if (Math.abs(excess) < best.miss) best = { amount, miss: Math.abs(excess) };
    [low, high] = excess > 0 ? [low, amount] : [amount, high];
  }
  await page.close();
  return best.amount;
}

async function prepare(browser, url, name) {
  console.error(`Setting up ${name}`);
  const amount = await findAmount(browser, url, PEERS[name].amountOf ?? name);
  const { page, call, device } = await open(browser, url, name, WIDTH, HEIGHT);
  await show(call, name, amount);
  writeFileSync(`${HERE}out/${name}.jpg`, Buffer.from((await call('picture')).split(',')[1], 'base64'));
  const cloud = await call('cloudInView');
  const elsewhere = page.fetched.filter((address) => /^https?:/.test(address) && !address.startsWith(url));
  if (elsewhere.length) throw new Error(`${name} asked for ${elsewhere.join(', ')}`);
  return { name, call, device, amount, cloud, still: [], turning: [] };
}

async function timeRound(entry) {
  const { frames } = PEERS[entry.name];
  await entry.call('setAmount', entry.amount);
  // Enough for Billow to be renewing its caches at the pace that it keeps up.
  await entry.call('time', Math.ceil(frames / 4));
  entry.still.push(...(await entry.call('time', frames)));
  entry.turning.push(...(await entry.call('time', frames, TURNING_DEGREES_PER_SECOND)));
}

function summarise(times) {
  const sorted = [...times].sort((a, b) => a - b);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  return { mean, median: sorted[times.length >> 1], worst: sorted.at(-1), frames: times.length };
}

function printTable(results) {
  console.log('| Sky | Cloud in view | Still, ms | Times the first | Turning, ms | Times the first |');
  console.log('|---|---|---|---|---|---|');
  for (const result of results) {
    const costs = ['still', 'turning'].flatMap((key) => [result[key].mean, result[key].mean / results[0][key].mean]);
    const cells = [PEERS[result.name].title, `${(100 * result.cloud).toFixed(0)}%`, ...costs.map((x) => x.toFixed(1))];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

mkdirSync(`${HERE}out`, { recursive: true });
await build({
  configFile: false,
  root: HERE,
  base: './',
  logLevel: 'error',
  resolve: { alias: { 'billow/three': `${HERE}../web/dist/three/index.js` }, dedupe: ['three'] },
  build: { outDir: 'out/page', target: 'es2022' },
});
const server = await serve(HERE);
const browser = await launch(options.gl);
try {
  const entries = [];
  for (const name of names) entries.push(await prepare(browser, server.url, name));
  for (let round = 1; round <= rounds; round++) {
    console.error(`Round ${round} of ${rounds}`);
    for (const entry of entries) await timeRound(entry);
  }
  const results = entries.map(({ name, amount, cloud, still, turning }) => {
    return { name, amount, cloud, still: summarise(still), turning: summarise(turning) };
  });
  const setting = { device: entries[0].device, browser: browser.version(), load: loadavg()[0] };
  writeFileSync(`${HERE}out/results.json`, `${JSON.stringify({ ...setting, results }, null, 2)}\n`);
  console.log(`Mean frame times at ${WIDTH}x${HEIGHT}, in Chromium ${setting.browser} on ${setting.device}\n`);
  printTable(results);
} finally {
  await browser.close();
  await server.close();
}
