// The packed package in a fresh Vite project, running every snippet of the manual.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { newPage, serve } from './support/browser.js';
import { read, ROOT, scratchFolder } from './support/files.js';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

const project = scratchFolder();
const env = { ...process.env, BILLOW: ROOT, npm_config_prefer_offline: 'true', npm_config_ignore_scripts: 'true' };
const shell = (script) => execFileSync('sh', ['-ec', script], { cwd: project, env, encoding: 'utf8', stdio: 'pipe' });
const write = (name, text) => writeFileSync(`${project}/${name}`, text);

const blocks = [...read('docs/web.md', 'utf8').matchAll(/^```(\w*)\n(.*?)^```/gms)];
const blocksIn = (language) => blocks.filter((block) => block[1] === language).map((block) => block[2]);
/** A snippet that starts with a file's name is that file. The rest are for a page. */
const fileNameOf = (code) => /^\/\/ (\S+\.js)\n/.exec(code)?.[1];
const [fiveLines, ...pageSnippets] = blocksIn('js').filter((code) => !fileNameOf(code));

/** One module for each snippet, in order. Those that make no sky of their own go on with that of the five lines. */
function writeSnippets() {
  const setting = 'renderer, scene, camera, ground, image, photograph, gl, seconds, eye, view, projection';
  const opening = `import { ${setting} } from './setting.js';\n`;
  cpSync(`${ROOT}web/test/support/snippet-setting.js`, `${project}/setting.js`);
  cpSync(`${ROOT}web/test/support/pictures.js`, `${project}/pictures.js`);
  write('five-lines.js', `${opening}${fiveLines}export { sky, object, Sky };`);
  pageSnippets.forEach((code, i) => {
    const carried = code.includes('const sky =') ? '' : "import { sky, object, Sky } from './five-lines.js';\n";
    write(`snippet-${i}.js`, opening + carried + code);
  });
  write(
    'index.html',
    `<link rel="icon" href="data:,"><script type="module">
      import { blueness, camera, gl, renderer, scene } from './setting.js';
      import { object } from './five-lines.js';
      while (!object.statistics().drawCalls) await new Promise(requestAnimationFrame);
      const result = { fiveLines: blueness(renderer.getContext()) };
      renderer.setAnimationLoop(null);
      for (const run of [${pageSnippets.map((_, i) => `() => import('./snippet-${i}.js')`)}]) {
        await run();
        if (object.parent) object.update(10, camera);
        renderer.render(scene, camera);
      }
      window.result = { ...result, bare: blueness(gl) };
    </script>`,
  );
}

describe('the package', () => {
  const session = useBrowser();
  let vite;

  async function runSnippets(url) {
    const page = await newPage(session.browser);
    const logged = [];
    page.on('console', (message) => logged.push(message.text()));
    const failed = new Promise((_, reject) => page.on('pageerror', reject));
    // Cutting would do without a worker that the bundler had lost.
    await page.addInitScript(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (...values) {
        console.log('a worker has a job');
        postMessage.apply(this, values);
      };
    });
    await page.goto(url);
    const result = await Promise.race([failed, page.waitForFunction(() => window.result)]);
    assertAbove(await result.jsonValue(), 40);
    assert.deepEqual(page.complaints, []);
    assert.deepEqual(
      page.fetched.filter((address) => !address.startsWith(url)),
      [],
    );
    assert.ok(logged.includes('100%') && logged.includes('a worker has a job'));
    assert.ok(logged.some((line) => read('docs/web.md', 'utf8').includes(`(error.message); // ${line}\n`)));
    await page.close();
  }

  before(async () => {
    const { devDependencies: pinned } = JSON.parse(read('web/package.json'));
    const devDependencies = { vite: pinned.vite, '@types/three': pinned['@types/three'] };
    write('package.json', JSON.stringify({ private: true, type: 'module', devDependencies }));
    blocksIn('sh').forEach(shell);
    for (const code of blocksIn('js').filter(fileNameOf)) write(fileNameOf(code), code);
    cpSync(`${ROOT}tests/fixtures/sprites/version-1.billow`, `${project}/public/my-clouds/clouds.billow`);
    writeSnippets();
    vite = await import(`${project}/node_modules/vite/dist/node/index.js`);
  });

  it('has no snippet that goes unrun, and a README with the five lines', () => {
    assert.equal(blocksIn('js').length + blocksIn('sh').length, blocks.length);
    assert.equal(fiveLines.trim().split(/\n+/).length, 5);
    assert.ok(read('web/README.md', 'utf8').includes(fiveLines));
  });

  it('is at most 1.5 MB to download with the small set, and the full one adds at most 10 MB', async (t) => {
    write('smallest.js', "import { Sky, SkyObject } from 'billow/three'; console.log(Sky, SkyObject);");
    const rollupOptions = { input: `${project}/smallest.js`, external: ['three'] };
    await vite.build({
      root: project,
      logLevel: 'error',
      build: { outDir: 'smallest', target: 'es2022', rollupOptions },
    });
    const folder = `${project}/smallest/assets`;
    const sizeOf = (names) => names.reduce((sum, name) => sum + statSync(`${folder}/${name}`).size, 0);
    const files = readdirSync(folder);
    const [full, small] = [sizeOf(files), sizeOf(files.filter((name) => !name.endsWith('.billow')))];
    t.diagnostic(JSON.stringify({ full, small }));
    assert.deepEqual(files.map((name) => name.split('.').at(-1)).sort(), ['billow', 'js', 'wasm']);
    assertBelow({ added: full - small }, 10e6);
    assertBelow({ small }, 1.5e6);
  });

  it('runs the snippets once built', async (t) => {
    await vite.build({ root: project, logLevel: 'error', build: { target: 'es2022' } });
    const server = await serve(`${project}/dist`);
    t.after(server.close);
    await runSnippets(server.url);
  });

  it('runs the snippets in the development server', async (t) => {
    const server = await vite.createServer({
      root: project,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
    });
    t.after(() => server.close());
    await runSnippets((await server.listen()).resolvedUrls.local[0]);
  });

  it('runs in Node.js', () => {
    assert.match(shell('node server.js'), /^in (the sun|shadow)\n$/);
  });

  it('has types that pass the snippets under strict checks, and catch mistakes', () => {
    const given = `import * as THREE from 'three';
      declare const renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.PerspectiveCamera;
      declare const ground: THREE.Mesh<THREE.BufferGeometry, THREE.Material>, image: HTMLImageElement, photograph: File;`;
    const mistakes = ["sky.jumpWeather('sunny');", 'sky.library;', 'object.update(1);'];
    const typed = pageSnippets.filter((code) => !code.includes('const sky ='));
    write(
      'typed.ts',
      [given, fiveLines, ...typed, ...mistakes.map((line) => `// @ts-expect-error\n${line}`)].join('\n'),
    );
    shell(`"$BILLOW/web/node_modules/.bin/tsc" --strict --noEmit --target es2022 --module nodenext typed.ts`);
  });
});
