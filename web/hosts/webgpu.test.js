// WebGPU, bare and in three.js's WebGPURenderer, held to what WebGL draws.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { build } from 'vite';
import { assertAbove, assertBelow } from '../test/support/session.js';
import { ENDS, photographClouds, snippetsIn, useProject } from './project.js';

const BARE_CASES = {
  scattered: {},
  storm: { weather: 'storm' },
  cirrus: { weather: 'cirrus' },
  night: { sun: { azimuth: 160, elevation: -25 } },
  anime: { look: { style: 'anime' } },
  reachable: { look: { reachable: true } },
  box: { backdrop: 'box', clouds: false },
};

/** What holds with either of three's back ends. */
function inBothRenderers(check, end) {
  it('draws the sky that WebGLRenderer does', async (t) => {
    const { shares, scattered } = await check('skies', end === 'newest');
    t.diagnostic(JSON.stringify({ scattered }));
    assertAbove(shares, 0.05);
    assertBelow({ scattered }, 1);
  });

  it("takes its place among three's objects, in split screens and under a stencil", async () => {
    const [objects, stencil] = [await check('amongObjects'), await check('withStencil')];
    assertAbove({ cards: objects.cards, masked: stencil.masked }, 10);
    assertBelow({ objects: objects.apart, stencil: stencil.apart, split: await check('splitScreen') }, 1);
  });

  it('meets the scene softly, given its depth texture', async () => {
    const { soft, hard } = await check('withSceneDepth');
    assertAbove(soft, 0.02);
    assertBelow(hard, 0.002);
  });

  it('lights the scene', async () => {
    const { apart, shadows } = await check('lighting');
    assertAbove({ shadows }, 5);
    assertBelow({ apart, fog: await check('fog') }, 1);
    assertBelow({ environment: await check('environment') }, 6);
  });

  it('leaves the scene working when it is disposed of, and can come back', async () => {
    const { apart, ...states } = await check('disposal');
    assert.deepEqual(states, { hasLeft: true, isBack: true });
    assertBelow({ apart }, 0.1);
  });
}

for (const end of Object.keys(ENDS)) {
  describe(`three ${ENDS[end].three}`, () => {
    const project = useProject(end, 'webgpu');
    let page;
    const check = (...values) => page.check(...values);
    before(async () => (page = await project.open('hosts/pages/renderers.js')));

    describe('with WebGPU', () => {
      it('has one SkyObject for both renderers', async () => {
        const options = { stencil: true, antialias: true, reversedDepthBuffer: end === 'newest' };
        assert.deepEqual(await check('start', options), { isSameClass: true, usesWebGpu: true });
      });
      inBothRenderers(check, end);
      it('agrees under other tone curves and skies, and through post-processing', async (t) => {
        const levels = { ...(await check('otherTones')), passes: await check('throughPasses') };
        t.diagnostic(JSON.stringify(levels));
        assertBelow(levels, 1);
      });
      it('agrees at sunset, but for the order of blending and tone mapping', async (t) => {
        const { onCanvas, inComposer } = await check('sunset');
        t.diagnostic(JSON.stringify({ onCanvas, inComposer }));
        assertBelow({ inComposer }, 1);
        assertBelow({ onCanvas }, 3);
      });
    });

    describe('with its WebGL 2 fallback', () => {
      it('starts', async () => assert.ok(!(await check('start', { stencil: true, forceWebGL: true })).usesWebGpu));
      inBothRenderers(check, end);
    });

    if (end !== 'newest') return;

    it("bundles none of the other renderer's code", async () => {
      const bundled = async (entry) => {
        writeFileSync(`${project.folder}/entry.js`, `import { SkyObject } from '${entry}'; console.log(SkyObject);`);
        const rollupOptions = { input: `${project.folder}/entry.js` };
        const settings = { write: false, minify: false, target: 'es2022', rollupOptions };
        const { output } = await build({ root: project.folder, logLevel: 'error', build: settings });
        return output.map(({ code }) => code).join();
      };
      const [webGl, webGpu] = [await bundled('billow/three'), await bundled('billow/three/webgpu')];
      // Ours, and three's.
      const [ofWebGl, ofWebGpu] = [/class WebGLHost|tonemapping_pars_fragment/, /@fragment|class NodeBuilder/];
      const found = [webGl, webGpu].flatMap((code) => [ofWebGl.test(code), ofWebGpu.test(code)]);
      assert.deepEqual(found, [true, false, false, true]);
    });

    it('has WGSL for every shader, which the browser takes', async () => {
      const { faults, count } = await check('compileEveryShader');
      assert.deepEqual(faults, []);
      assertAbove({ count }, 50);
    });

    it('draws without three what WebGL does', async (t) => {
      const { levels, outlines } = await check('bareSkies', BARE_CASES);
      t.diagnostic(JSON.stringify({ ...levels, outlines }));
      assertBelow(levels, 1);
      assertBelow({ outlines: Math.abs(outlines[1] / outlines[0] - 1) }, 0.1);
    });

    it('names what is wrong with a call', async () => {
      const causes = ['renderer.init', 'GPUDevice', 'colorFormats', 'width', 'RENDER_ATTACHMENT', 'wid', 'disposed of'];
      const refusals = await check('refusals');
      causes.forEach((cause, i) => assert.match(refusals[i], new RegExp(`^BillowError: .*${cause}`)));
    });

    it('runs the sample', async () => {
      await photographClouds(await project.open('examples/webgpu/main.js', { width: 480, height: 270 }), 'webgpu');
    });

    it("runs the manual's snippets", async () => {
      for (const [i, code] of snippetsIn('docs/webgpu.md', 'js').entries()) {
        const setting =
          "import { camera, context, device, format, projection, renderer, scene, view } from './hosts/pages/setting.js';";
        writeFileSync(`${project.folder}/snippet.js`, `${setting}\n${code}`);
        await photographClouds(await project.open('snippet.js'), `webgpu-snippet-${i}`);
      }
    });
  });
}
