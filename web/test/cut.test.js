// billow/cut: on the calling thread in Node.js, and in a worker in the browser.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { cutClouds, MAX_PICTURES, packClouds } from '../dist/cut/index.js';
import { Sky } from '../dist/index.js';
import { tryAnyValue } from './support/any-value.js';
import { billow, read, scratchFolder } from './support/files.js';
import { CLEAR_SKY, PAINTED, PHOTOGRAPH, PINK, SMALL_BOX, WHOLE_BOX } from './support/pictures.js';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

const farthest = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const difference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
const readPng = (path) => PNG.sync.read(readFileSync(path));

describe('cutting in Node.js', () => {
  it('gives what the command gives, in a set that the command draws alike', async (t) => {
    const folder = scratchFolder();
    writeFileSync(`${folder}/photo.png`, PNG.sync.write(PHOTOGRAPH));
    billow('cut', `${folder}/photo.png`, '-o', `${folder}/native`, '--matte', `${folder}/matte.png`);
    const native = JSON.parse(readFileSync(`${folder}/native/clouds.json`));
    const shares = [];
    const cut = await cutClouds(PHOTOGRAPH, { matte: true, onProgress: (share) => shares.push(share) });
    assert.deepEqual([shares.at(-1), shares.length > 2, cut.whyNone], [1, true, undefined]);
    const rounded = ({ box, kind, reason }) => [box.map((side) => side.toFixed(3)), kind, reason];
    assert.deepEqual(cut.clouds.map(rounded), native.clouds.map(rounded));
    assert.deepEqual(cut.rejected.map(rounded), native.rejected.map(rounded));
    assertBelow({ box: farthest(cut.clouds[0].box, WHOLE_BOX) }, 0.05);

    writeFileSync(`${folder}/web.billow`, await packClouds(cut.clouds));
    const draw = (clouds) => {
      const sky = ['--preset=clear', '--place=0,15,50', '--size=160x96'];
      billow('render', ...sky, ...clouds.map((name) => `--clouds=${folder}/${name}`), '-o', `${folder}/sky.png`);
      return readPng(`${folder}/sky.png`).data;
    };
    const drawn = draw(['web.billow']);
    const matte = readPng(`${folder}/matte.png`).data.filter((_, i) => i % 4 === 0);
    const apart = {
      picture: difference(cut.clouds[0].picture.data, readPng(`${folder}/native/cloud-01.png`).data),
      matte: difference(cut.matte.data, matte),
      sky: difference(drawn, draw(['native/clouds.billow'])),
    };
    t.diagnostic(JSON.stringify(apart));
    assertBelow(apart, 0.3);
    assertAbove({ builtIn: difference(drawn, draw([])) }, 1);
  });

  it('cuts what a box or a mask points at', async () => {
    const mask = { width: 48, height: 32, data: new Uint8Array(4 * 48 * 32).map((_, i) => (i % 4 === 3 ? 255 : 0)) };
    for (let y = 20; y < 24; y++) mask.data.fill(255, 4 * (48 * y + 36), 4 * (48 * y + 42));
    for (const options of [{ picks: [SMALL_BOX] }, { mask }]) {
      const { clouds } = await cutClouds(PHOTOGRAPH, options);
      assert.equal(clouds.length, 1);
      assertBelow({ box: farthest(clouds[0].box, SMALL_BOX) }, 0.04);
    }
  });

  it('says why a photograph has no cloud', async () => {
    assert.deepEqual(await cutClouds(CLEAR_SKY), { clouds: [], rejected: [], whyNone: 'its sky is clear' });
  });

  it('joins pictures and sets of either version', async () => {
    const sky = await Sky.create({ clouds: 'small' });
    const shapesWith = (set) => (sky.setClouds(set), sky.shapeCount());
    const old = read('tests/fixtures/sprites/version-1.billow');
    const one = await packClouds([{ picture: PAINTED }]);
    assert.equal(shapesWith(await packClouds([one, { picture: PAINTED }, one.buffer])), shapesWith(one) + 2);
    assert.equal(shapesWith(await packClouds([old])), shapesWith(old));
  });

  it('keeps no variation on one set when it is given the next', async () => {
    const sky = await Sky.create();
    const heap = await packClouds([{ picture: PAINTED, kind: 'heap' }]);
    const shapesWith = (set) => (sky.setClouds(set), sky.shapeCount());
    assert.equal(shapesWith(heap), shapesWith(heap));
  });

  it('refuses any wrong value, and names the cause', async () => {
    const dot = { width: 1, height: 1, data: new Uint8Array(4).fill(255) };
    const calls = [
      [cutClouds, [dot, { picks: [[0, 0, 1, 1]], mask: dot, matte: false, signal: new AbortController().signal }]],
      [packClouds, [[{ picture: dot, kind: 'wisp' }], {}]],
    ];
    const { refusals, faults } = await tryAnyValue(calls, () => 0);
    // No pick has a side of -1, and `tryAnyValue` would let that pass.
    await assert.rejects(cutClouds(dot, { picks: [[-1, 0, 1, 1]] }), { message: /must be in order, from 0 to 1/ });
    assert.deepEqual(faults, []);
    assertAbove({ refusals }, 300);
    const causes = [
      [() => cutClouds(new Blob(['x'])), /must be pixels here/],
      [() => cutClouds(dot, { picks: new Array(MAX_PICTURES + 1) }), /at most 24/],
      [() => cutClouds(dot, { sources: { wasm: 'gone.wasm' } }), /cannot load gone.wasm/],
      [() => packClouds([]), /at least one/],
      [() => packClouds([{ picture: dot }, new Uint8Array(20)]), 'clouds[1]: this is not a Billow sprite set'],
      [() => packClouds([{ picture: { ...dot, data: new Uint8Array(4) } }]), /clouds\[0\]: .*transparent throughout/],
    ];
    for (const [call, message] of causes) await assert.rejects(call, { name: 'BillowError', message });
    const header = read('include/billow/cut.h', 'utf8');
    assert.ok(header.includes(`#define BILLOW_MAX_PICTURES ${MAX_PICTURES}\n`));
  });
});

describe('cutting in the browser', () => {
  const { run } = useBrowser();

  it("takes any kind of picture, leaves it as it was, and runs nothing on the page's thread", async () => {
    const { boxes, started, kept, refusal } = await run(async () => {
      const { cutClouds } = await import('/dist/cut/index.js');
      const { PHOTOGRAPH } = await import('/test/support/pictures.js');
      let started = 0;
      WebAssembly.instantiate = () => started++;
      const pixels = new ImageData(PHOTOGRAPH.data, PHOTOGRAPH.width);
      const canvas = new OffscreenCanvas(pixels.width, pixels.height);
      canvas.getContext('2d').putImageData(pixels, 0, 0);
      const [file, bitmap] = [await canvas.convertToBlob(), await createImageBitmap(canvas)];
      const cuts = await Promise.all([pixels, canvas, file, bitmap].map((picture) => cutClouds(picture)));
      const refusal = await cutClouds(new Blob(['words'])).catch(String);
      return {
        boxes: cuts.map(({ clouds }) => clouds[0].box),
        started,
        kept: [pixels.data.length, bitmap.width],
        refusal,
      };
    });
    const [{ box }] = (await cutClouds(PHOTOGRAPH)).clouds;
    assert.deepEqual(boxes, [box, box, box, box]);
    assert.deepEqual({ started, kept }, { started: 0, kept: [PHOTOGRAPH.data.length, PHOTOGRAPH.width] });
    assert.equal(refusal, 'BillowError: the photograph is damaged, or not a picture that this browser reads');
  });

  it('ends its worker when it is done, refused or aborted, and does without one that cannot start', async () => {
    const result = await run(async () => {
      const { cutClouds } = await import('/dist/cut/index.js');
      const { PHOTOGRAPH } = await import('/test/support/pictures.js');
      const workers = { started: 0, ended: 0 };
      let script;
      window.Worker = class extends Worker {
        constructor(url, options) {
          super(script ?? url, options);
          workers.started++;
        }
        terminate() {
          super.terminate();
          workers.ended++;
        }
      };
      const attempt = (options) =>
        cutClouds(PHOTOGRAPH, options).then(
          ({ clouds }) => clouds.length,
          ({ name }) => name,
        );
      const controller = new AbortController();
      const outcomes = [
        await attempt(),
        await attempt({ picks: [[1, 1, 0, 0]] }),
        await attempt({ signal: controller.signal, onProgress: () => controller.abort() }),
      ];
      script = 'data:text/javascript,throw 1';
      return { outcomes: [...outcomes, await attempt()], ...workers };
    });
    assert.deepEqual(result, { outcomes: [1, 'BillowError', 'AbortError', 1], started: 4, ended: 4 });
  });

  it('makes a painted cloud that is placed, and drawn as painted or relit', async (t) => {
    const { painted, relit } = await run(async () => {
      const { packClouds } = await import('/dist/cut/index.js');
      const { PAINTED } = await import('/test/support/pictures.js');
      const { sky, shoot } = await makePainter({ sky: { clouds: 'small', weather: 'clear' } });
      sky.setClouds(await packClouds([{ picture: PAINTED }]));
      sky.placeCloud({ azimuth: 0, elevation: 16, width: 50, atOnce: true });
      const [relit, painted] = [false, true].map((asPhotographed) => {
        sky.setLook({ asPhotographed });
        sky.update(0);
        return pixelAt(shoot(), WIDTH / 2, HEIGHT / 2);
      });
      return { painted, relit };
    });
    t.diagnostic(JSON.stringify({ painted, relit }));
    assertBelow({ painted: farthest(painted, PINK) }, 12);
    assertAbove({ relit: farthest(relit, PINK) }, 30);
  });
});
