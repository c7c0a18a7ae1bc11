// billow/react, in React Three Fiber.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { assertAbove, assertBelow } from '../test/support/session.js';
import { ENDS, photographClouds, snippetsIn, useProject } from './project.js';

const SERVER = `
import { Canvas } from '@react-three/fiber';
import { Sky } from 'billow/react';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
console.log(renderToString(createElement(Canvas, null, createElement(Sky))));`;

for (const end of Object.keys(ENDS)) {
  describe(`React Three Fiber ${ENDS[end]['@react-three/fiber']}, with three ${ENDS[end].three}`, () => {
    const project = useProject(end, 'mesa');
    let page;
    before(async () => (page = await project.open('hosts/pages/react.jsx', { width: 160, height: 96 })));

    it('suspends, and then shows one moving sky that lights the scene, under StrictMode', async () => {
      const { shares, moved, ...seen } = await page.check('mount');
      const children = ['DirectionalLight', 'Mesh'];
      assert.deepEqual(seen, { suspended: true, children, lends: true, direction: [0.9, 0.5, 0], lightAgrees: true });
      assertAbove({ ...shares, moved: moved / 100 }, 0.03);
      assert.equal(page.fetched.filter((url) => url.endsWith('.wasm')).length, 1);
      assert.doesNotMatch(page.sources().join(), /webgpu/);
    });

    it('follows its props with the same sky, and forgets those that are left out', async () => {
      const { first, halfway, last, usualWind, ...seen } = await page.check('changeProps');
      assert.deepEqual(seen, { isKept: true, children: ['HemisphereLight', 'Mesh'], lends: false });
      assert.deepEqual(first, { cover: 0.2, wind: 30, exposure: 1 });
      assert.deepEqual(last, { cover: 0.8, wind: usualWind, exposure: 0 });
      assert.ok(halfway.cover > 0.3 && halfway.cover < 0.7, `halfway, the cover is ${halfway.cover}`);
    });

    it('looks the same through @react-three/postprocessing', async () => {
      const { apart, isComposed } = await page.check('throughEffects');
      assert.ok(isComposed);
      assertBelow({ apart }, 1.5);
    });

    it('leaves nothing behind', async () => assert.deepEqual(await page.check('unmount'), { left: 0, isFreed: true }));

    it('lets a SkyObject be owned with useMemo and dispose', async () => {
      const { disposals, shares } = await page.check('memoAndDispose');
      assertAbove({ disposals, ...shares }, 0.03);
    });

    it('gives mistakes and failed loads to an error boundary', async () => {
      assert.match(
        (await page.check('mistakes')).join('\n'),
        /sunny.*\nspeed must be.*\nbillow.wasm cannot be started/,
      );
    });

    it('renders on a server', () => {
      const options = { cwd: project.folder, encoding: 'utf8', input: SERVER, stdio: 'pipe' };
      assert.match(execFileSync('node', ['--input-type=module'], options), /<canvas/);
    });

    if (end !== 'newest') return;

    it("runs the sample and the manual's snippets", async () => {
      await photographClouds(await project.open('examples/react/main.jsx', { width: 480, height: 270 }), 'react');
      for (const [i, code] of snippetsIn('docs/react.md', 'jsx').entries()) {
        const mount = "import { createRoot } from 'react-dom/client'; createRoot(window.root).render(<App />);";
        writeFileSync(`${project.folder}/snippet.jsx`, code + mount);
        await photographClouds(await project.open('snippet.jsx'), `react-snippet-${i}`);
      }
    });
  });
}

describe('React Three Fiber with a WebGPURenderer', () => {
  const project = useProject('newest', 'webgpu');

  it('shows the sky', async () => {
    const page = await project.open('hosts/pages/react.jsx', { width: 160, height: 96 });
    await page.check('useWebGpu');
    const { shares, lends } = await page.check('mount');
    assertAbove({ ...shares, lends: +lends }, 0.03);
  });
});
