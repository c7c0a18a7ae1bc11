// A user's project, outside the checkout, with the packed package and one end of the range of hosts that it supports.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { launch, newPage, serve } from '../test/support/browser.js';
import { read, ROOT, scratchFolder } from '../test/support/files.js';
import { skyAndCloud } from './pages/pixels.js';

const { devDependencies: pinned, peerDependencies: peers } = JSON.parse(read('web/package.json'));
const versions = (versionOf, effects) => ({
  ...Object.fromEntries(Object.keys(peers).map((name) => [name, versionOf(name)])),
  'react-dom': versionOf('react'),
  '@react-three/postprocessing': effects,
  postprocessing: '6.39.6',
});
export const ENDS = {
  oldest: versions((name) => peers[name].replace('>=', ''), '3.0.4'),
  newest: versions((name) => pinned[name], '3.2.2'),
};

export const SCREENSHOTS = `${ROOT}build/hosts/screenshots`;

/** The code blocks of a page of the manual. */
export function snippetsIn(page, language) {
  const blocks = [...read(page, 'utf8').matchAll(/^```(\w*)\n(.*?)^```/gms)];
  return blocks.filter((block) => block[1] === language).map((block) => block[2]);
}

/** But for the hosts' warnings about each other. */
const faultsOf = (page) => page.complaints.filter((line) => !/deprecated|has been (renamed|removed)/.test(line));

function install(folder, end) {
  const npm = (...values) => execFileSync('npm', [...values, '--silent'], { cwd: folder, encoding: 'utf8' }).trim();
  mkdirSync(`${folder}/site`, { recursive: true });
  const dependencies = { ...ENDS[end], billow: `file:${npm('pack', `${ROOT}web`)}` };
  writeFileSync(`${folder}/package.json`, JSON.stringify({ private: true, type: 'module', dependencies }));
  // postprocessing names the versions of three that it has seen, and lags by one.
  npm('install', '--legacy-peer-deps', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund');
}

/** In the page. Frames without a pause would queue up on a software renderer, ahead of any screenshot. */
function slowAnimation() {
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => setTimeout(() => request(callback), 1000);
  window.cancelAnimationFrame = clearTimeout;
}

/** For the length of the suite that calls this. */
export function useProject(end, gl) {
  const folder = scratchFolder();
  let server, browser;
  before(async () => {
    install(folder, end);
    for (const own of ['hosts/pages', 'examples']) cpSync(`${ROOT}web/${own}`, `${folder}/${own}`, { recursive: true });
    for (const file of ['billow.wasm', 'clouds.billow']) {
      cpSync(`${folder}/node_modules/billow/dist/${file}`, `${folder}/site/${file}`);
    }
    mkdirSync(SCREENSHOTS, { recursive: true });
    [server, browser] = [await serve(`${folder}/site`), await launch(gl)];
  });
  after(async () => {
    await browser?.close();
    await server?.close();
  });

  /** Gives the source files whose code is in each output. */
  async function bundle(entry) {
    const settings = { bundle: true, splitting: true, format: 'esm', jsx: 'automatic', outdir: 'site', metafile: true };
    // One page names a class of later versions of three.
    settings.logOverride = { 'import-is-undefined': 'silent' };
    const { metafile } = await build({ absWorkingDir: folder, entryPoints: { main: entry }, ...settings });
    const used = ({ inputs }) => Object.keys(inputs).filter((input) => inputs[input].bytesInOutput);
    return Object.fromEntries(Object.entries(metafile.outputs).map(([name, output]) => [name, used(output)]));
  }

  return {
    folder,
    /** A page of that script, whose exports `check` calls. `sources` lists the files whose code it has fetched. */
    async open(entry, size = { width: 320, height: 200 }) {
      const outputs = await bundle(entry);
      const style = '<style>html, body, #root { height: 100%; margin: 0; overflow: hidden }</style>';
      writeFileSync(
        `${folder}/site/index.html`,
        `<!doctype html><link rel="icon" href="data:,">${style}<div id="root"></div>`,
      );
      const page = await newPage(browser, { viewport: size });
      await page.addInitScript(slowAnimation);
      await page.goto(server.url);
      await page.evaluate(async () => void (window.main = await import('/main.js')));
      page.sources = () => page.fetched.flatMap((url) => outputs[`site/${url.slice(server.url.length)}`] ?? []);
      page.check = async (name, ...values) => {
        const result = await page.evaluate(([key, rest]) => window.main[key](...rest), [name, values]);
        assert.deepEqual(faultsOf(page), []);
        return result;
      };
      return page;
    },
  };
}

/** Waits for a running page to show clouds in a blue sky, keeps the screenshot, and closes the page. */
export async function photographClouds(page, name) {
  const showsClouds = (picture) =>
    Object.values(skyAndCloud(PNG.sync.read(picture).data)).every((share) => share > 0.03);
  for (let tries = 0; !showsClouds(await page.screenshot({ path: `${SCREENSHOTS}/${name}.png` })); tries++) {
    assert.ok(tries < 100 && !faultsOf(page).length, `${name} shows no clouds. ${page.complaints.join('\n')}`);
    await page.waitForTimeout(1000);
  }
  assert.deepEqual(faultsOf(page), []);
  await page.close();
}
