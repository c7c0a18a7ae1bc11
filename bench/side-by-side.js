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

/** `turn` is in degrees a second, and `pace` is that of the sky's time. */
const SITUATIONS = {
  still: { title: 'Still' },
  turning: { title: 'Turning', turn: 30 },
  timeLapse: { title: 'Time-lapse', pace: 30 },
  overcast: { title: 'Overcast', closed: true },
};
/** The amount of cloud that closes the sky. The other peers draw only separate clouds. */
const CLOSED = { billow: 1, 'three-sky': 1, 'takram-low': 1, 'takram-high': 1 };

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
const roundCount = Number(options.rounds);
const isValid = names.every((name) => name in PEERS) && roundCount >= 1 && ['mesa', 'swiftshader'].includes(options.gl);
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
  return { name, call, device, amount, cloud, rounds: [] };
}

const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The mean frame of each situation that the peer can show. */
async function timeRound(entry) {
  const { frames } = PEERS[entry.name];
  const means = {};
  for (const [key, { turn, pace, closed }] of Object.entries(SITUATIONS)) {
    if (closed && !(entry.name in CLOSED)) continue;
    await entry.call('setAmount', closed ? CLOSED[entry.name] : entry.amount);
    // Enough for Billow to be renewing its caches at the pace that it keeps up.
    await entry.call('time', Math.floor(frames / 4), turn, pace);
    means[key] = meanOf(await entry.call('time', frames, turn, pace));
  }
  return means;
}

/** Its mean time; and for all but the first peer, its multiple of that one's, with the range over the rounds. */
function describe(result, first, key) {
  if (!(key in result.rounds[0])) return '';
  const [time, firstTime] = [result, first].map(({ rounds }) => meanOf(rounds.map((round) => round[key])));
  const ratios = result.rounds.map((round, i) => round[key] / first.rounds[i][key]);
  const [mean, least, most] = [time / firstTime, Math.min(...ratios), Math.max(...ratios)].map((ratio) =>
    ratio.toFixed(ratio < 10 ? 1 : 0),
  );
  return result === first ? `${time.toFixed(1)} ms` : `${mean} (${least} to ${most})`;
}

function printTable(results) {
  const keys = Object.keys(SITUATIONS);
  console.log(`| Sky | Cloud in view | ${keys.map((key) => SITUATIONS[key].title).join(' | ')} |`);
  console.log(`|---|--:|${'--:|'.repeat(keys.length)}`);
  for (const result of results) {
    const costs = keys.map((key) => describe(result, results[0], key));
    console.log(`| ${[PEERS[result.name].title, `${(100 * result.cloud).toFixed(0)}%`, ...costs].join(' | ')} |`);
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
  // In the first, the browser is still optimising code, and the driver finishing shaders.
  console.error('A round to warm up');
  for (const entry of entries) await timeRound(entry);
  for (let round = 1; round <= roundCount; round++) {
    console.error(`Round ${round} of ${roundCount}`);
    for (const entry of entries) entry.rounds.push(await timeRound(entry));
  }
  const results = entries.map((entry) => ({ ...entry, call: undefined, device: undefined }));
  const setting = { device: entries[0].device, browser: browser.version(), load: loadavg()[0] };
  writeFileSync(`${HERE}out/results.json`, `${JSON.stringify({ ...setting, results }, null, 2)}\n`);
  console.log(`Mean frame times at ${WIDTH}x${HEIGHT}, in Chromium ${setting.browser} on ${setting.device}\n`);
  printTable(results);
} finally {
  await browser.close();
  await server.close();
}
