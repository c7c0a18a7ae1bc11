// SkyRenderer, in a bare WebGL 2 context.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

describe('a renderer', () => {
  const { run } = useBrowser();

  it('draws the same whatever state it finds, and puts that state back', async () => {
    const { changed, apart, error } = await run(async () => {
      const clean = (await makePainter({ quality: 'medium' })).shoot();
      const { gl, painter, shoot } = await makePainter({ quality: 'medium' });
      const cubemap = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_CUBE_MAP, cubemap);
      gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 1, gl.RGBA8, 16, 16);
      for (let unit = 0; unit < 8; unit++) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.bindSampler(unit, gl.createSampler());
      }
      gl.bindVertexArray(gl.createVertexArray());
      for (const target of ['ARRAY', 'ELEMENT_ARRAY', 'PIXEL_UNPACK'])
        gl.bindBuffer(gl[`${target}_BUFFER`], gl.createBuffer());
      for (const name of ['CULL_FACE', 'BLEND', 'RASTERIZER_DISCARD', 'SCISSOR_TEST']) gl.enable(gl[name]);
      for (const name of ['FLIP_Y_WEBGL', 'PREMULTIPLY_ALPHA_WEBGL', 'SKIP_ROWS'])
        gl.pixelStorei(gl[`UNPACK_${name}`], 1);
      gl.scissor(-1, -2, 500, 400);
      gl.blendEquation(gl.MIN);
      gl.blendFunc(gl.DST_COLOR, gl.ZERO);
      gl.colorMask(false, true, false, true);
      const indexed = gl.getExtension('OES_draw_buffers_indexed');
      indexed.blendFunciOES(1, gl.SRC_COLOR, gl.ONE);
      indexed.blendEquationiOES(1, gl.MAX);
      indexed.colorMaskiOES(1, true, false, false, false);
      gl.depthFunc(gl.NEVER);
      gl.depthRange(0.25, 0.5);
      gl.stencilMask(5);

      const names = `ACTIVE_TEXTURE ARRAY_BUFFER_BINDING BLEND BLEND_DST_RGB BLEND_EQUATION_RGB BLEND_SRC_ALPHA
        COLOR_WRITEMASK CULL_FACE CURRENT_PROGRAM DEPTH_FUNC DEPTH_RANGE DEPTH_TEST DEPTH_WRITEMASK DRAW_BUFFER0
        ELEMENT_ARRAY_BUFFER_BINDING FRAMEBUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING RASTERIZER_DISCARD SCISSOR_BOX
        SCISSOR_TEST STENCIL_WRITEMASK UNPACK_ALIGNMENT UNPACK_FLIP_Y_WEBGL UNPACK_PREMULTIPLY_ALPHA_WEBGL
        UNPACK_SKIP_ROWS VERTEX_ARRAY_BINDING VIEWPORT`.split(/\s+/);
      function readState() {
        const state = Object.fromEntries(names.map((name) => [name, gl.getParameter(gl[name])]));
        for (const name of ['BLEND_SRC_RGB', 'BLEND_EQUATION_ALPHA', 'COLOR_WRITEMASK']) {
          state[`${name} of the second draw buffer`] = gl.getIndexedParameter(gl[name], 1);
        }
        for (let unit = 0; unit < 8; unit++) {
          gl.activeTexture(gl.TEXTURE0 + unit);
          for (const name of ['TEXTURE_BINDING_2D', 'TEXTURE_BINDING_CUBE_MAP', 'SAMPLER_BINDING']) {
            state[`${name} ${unit}`] = gl.getParameter(gl[name]);
          }
        }
        return state;
      }
      const before = readState();
      const picture = shoot();
      painter.drawShadows(1000, 32);
      painter.drawEnvironment(cubemap, 16);
      painter.setPanorama(solidImage(4, 2, [1, 2, 3]));
      const after = readState();
      const plain = (value) => (value?.length ? value.join() : value);
      const changed = Object.keys(before).filter((name) => plain(before[name]) !== plain(after[name]));
      return { changed, apart: difference(picture, clean), error: gl.getError() };
    });
    assert.deepEqual({ changed, apart, error }, { changed: [], apart: 0, error: 0 });
  });

  it('shows photographs from pixels or from a canvas, and keeps them through a lost context', async () => {
    const seen = await run(async () => {
      const { gl, painter, matrices, shoot } = await makePainter();
      const middle = (backdrop) => pixelAt(shoot({ backdrop, clouds: false }), 80, 60);
      painter.setFaces([0, 1, 2, 3, 4, 5].map((face) => solidImage(8, 8, [40 * face, 0, 0])));
      const north = middle('box');
      const context = new OffscreenCanvas(64, 32).getContext('2d');
      context.fillStyle = '#1080f0';
      context.fillRect(0, 0, 64, 16);
      painter.setPanorama(context.canvas);
      const [upperHalf, before] = [middle('dome'), shoot()];
      await loseContext(gl, () => painter.draw(...matrices));
      return { north, upperHalf, restored: middle('dome'), apart: difference(shoot(), before) };
    });
    assert.deepEqual(seen, { north: [160, 0, 0], upperHalf: [16, 128, 240], restored: [16, 128, 240], apart: 0 });
  });

  it('leaves the sun out when the pass or the environment asks', async () => {
    const reds = await run(async () => {
      const { gl, sky, painter, shoot } = await makePainter({ sky: { clouds: 'small', weather: 'clear' } });
      const reddest = (pixels) => Math.max(...pixels.filter((_, i) => i % 4 === 0));
      sky.setSun({ azimuth: 0, elevation: 20 });
      sky.setLook({ exposure: -6 });
      sky.update(0);
      const reds = [{}, { discs: false }, { discLimit: 0.25 }].map((pass) =>
        reddest(shoot({ output: 'hdr', ...pass })),
      );
      const cubemap = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_CUBE_MAP, cubemap);
      gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 1, gl.RGBA8, 64, 64);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_CUBE_MAP_NEGATIVE_Z, cubemap, 0);
      for (const discs of [true, false]) {
        painter.drawEnvironment(cubemap, 64, { discs, pass: { output: 'hdr' } });
        reds.push(reddest(readCanvas(gl)));
      }
      return reds;
    });
    assert.deepEqual(
      reds.map((red) => Math.round(red / 64)),
      [4, 0, 1, 4, 0],
    );
  });

  it('draws through the tone curve that it is given, with the values of each pass', async () => {
    const { colours, message } = await run(async () => {
      const toneCurve = 'vec3 host_display(vec3 radiance, vec4 values) { return values.rgb; }';
      const { shoot } = await makePainter({ quality: 'medium', toneCurve });
      const colours = [0, 1].map((red) => pixelAt(shoot({ toneValues: [red, 1, 0, 0], dither: false }), 80, 20));
      try {
        (await makePainter({ toneCurve: 'vec3 misnamed();' })).shoot();
      } catch (error) {
        return { colours, message: error.message };
      }
    });
    assert.deepEqual(colours.flat(), [0, 255, 0, 255, 255, 0]);
    assert.match(message, /tone_curve.*host_display/s);
  });

  it('shares a sky between two contexts, and frees all that it made', async () => {
    const { apart, made, left } = await run(async () => {
      const { sky, matrices, shoot } = await makePainter({ quality: 'low' });
      const gl = new OffscreenCanvas(WIDTH, HEIGHT).getContext('webgl2', { antialias: false });
      const alive = trackObjects(gl);
      const second = new Billow.SkyRenderer(sky, gl, { quality: 'low', restoreState: false });
      second.draw(...matrices);
      const apart = difference(shoot(), readCanvas(gl));
      second.drawShadows(1000, 32);
      const made = alive.size;
      sky.dispose();
      return { apart, made, left: alive.size };
    });
    assert.deepEqual({ apart, left }, { apart: 0, left: 0 });
    assertAbove({ made }, 20);
  });

  it('refuses any wrong value, and every call once disposed of', async () => {
    const { refusals, faults, answering } = await run(async () => {
      const { gl, sky, painter, matrices, shoot } = await makePainter({ size: [16, 12] });
      const cubemap = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_CUBE_MAP, cubemap);
      gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 1, gl.RGBA8, 4, 4);
      const pass = {
        output: 'display',
        backdrop: 'dome',
        depth: 'ignored',
        clouds: true,
        outlines: false,
        dither: true,
        discs: true,
        discLimit: 100,
        camera: 1,
        toneValues: [1, 0, 0, 0],
      };
      const calls = {
        setFaces: [Array.from({ length: 6 }, () => solidImage(2, 2, [200, 0, 0]))],
        setPanorama: [solidImage(4, 2, [0, 200, 0])],
        draw: [...matrices.map((matrix) => new Float32Array(matrix)), pass],
        prepare: [...matrices.map((matrix) => new Float32Array(matrix)), 16, 12, { clouds: false }],
        drawShadows: [1000, 8],
        drawEnvironment: [cubemap, 4, { face: 2, discs: true, pass: { clouds: false } }],
        statistics: [],
      };
      const tried = Object.entries(calls).map(([name, values]) => [(...given) => painter[name](...given), values]);
      const construct = (...given) => new Billow.SkyRenderer(...given).dispose();
      tried.push([construct, [sky, gl, { quality: 'low', restoreState: true }]]);
      tried.push([(value) => painter.draw(matrices[0], matrices[1].with(3, value)), [0]]);
      const result = await tryAnyValue(tried, () => shoot({ backdrop: 'dome' }).join());
      painter.dispose();
      return { ...result, answering: methodsThatAnswer(painter, { ...calls, dispose: [] }) };
    });
    assert.deepEqual({ faults, answering }, { faults: [], answering: ['dispose'] });
    assertAbove({ refusals }, 700);
  });

  it('reports its download, and names a file that is missing or is some other file', async () => {
    const { shares, messages } = await run(
      async () => {
        const shares = [];
        await Billow.Sky.create({ onProgress: (share) => shares.push(share) });
        const messages = [];
        for (const sources of [{ clouds: '/gone.billow' }, { wasm: '/package.json' }]) {
          await Billow.Sky.create({ sources }).catch((error) => messages.push(`${error.code}: ${error.message}`));
        }
        return { shares, messages };
      },
      null,
      [/404/],
    );
    assert.deepEqual(
      shares,
      [...shares].sort((a, b) => a - b),
    );
    assert.equal(shares.at(-1), 1);
    assertBelow({ 'the gap before the end': 1 - shares.at(-2) }, 0.1);
    assert.match(messages[0], /^failed: cannot load \/gone.billow: the server answered 404/);
    assert.match(messages[1], /^failed: cannot load \/package.json: it is some other file/);
  });
});
