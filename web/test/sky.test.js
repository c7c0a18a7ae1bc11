// The sky object, which needs no browser.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { packClouds } from '../dist/cut/index.js';
import { CLOUD_TYPES, PRESETS, Sky } from '../dist/index.js';
import { methodsThatAnswer, tryAnyValue } from './support/any-value.js';
import { billow, read, ROOT, scratchFolder } from './support/files.js';
import { PAINTED } from './support/pictures.js';

const sources = { wasm: read('web/dist/billow.wasm'), clouds: read('web/dist/clouds.billow') };
const OWN_CLOUDS = read('tests/fixtures/sprites/version-1.billow');
const METAR = 'EGLL 121450Z 24015KT 9999 FEW025 SCT120';
const WEATHER = {
  wind: { from: 200, speed: 5 },
  visibility: 30000,
  ...{ drizzle: 0, rain: 0, snow: 0, sleet: 0, hail: 0, showers: 0, lightning: 0 },
  ...{ dust: 0, sand: 0, smoke: 0, haze: 0, mist: 0 },
  cumulativeCover: false,
  layers: [
    { type: 'cumulus', cover: 0.3, base: 900, assumed: true },
    { type: 'congestus', count: 9, base: 2000, wind: { from: 10, speed: 20 } },
  ],
};
const PLACE = { azimuth: 10, elevation: 30, width: 20 };

const create = (options) => Sky.create({ clouds: 'small', sources, ...options });

function snapshot(sky) {
  sky.update(5, [10, 2, 10]);
  const opacities = [-1, 0, 0.3, 1].map((x) => sky.opacity([x, 0.7, -1]));
  return JSON.stringify([[...sky.save()], sky.light(), sky.billboardCount(), sky.shapeCount(), opacities]);
}

/** Every method, with arguments that are right for it. */
function callsOn(sky) {
  const id = sky.placeCloud(PLACE);
  return {
    update: [3, [1, 2, 3]],
    changeWeather: [WEATHER, 10],
    jumpWeather: [{ metar: METAR }],
    resolveWeather: [WEATHER],
    setTimeline: [{ preset: 'fair' }, [{ at: 1, over: 5, weather: { preset: 'clear', cover: 0.2 } }]],
    setSun: [{ azimuth: 100, elevation: 20 }],
    setCalendar: [{ date: '2024-05-01T10:00Z', latitude: 40, longitude: 10, rate: 2 }],
    setLook: [{ exposure: 1, tint: [1, 1, 0.5], cloudSize: 2, ground: [0.1, 0.1, 0.1], asPhotographed: false }],
    changeLook: [{ exposure: 1 }, 10],
    setLookTimeline: [{ exposure: 1 }, [{ at: 1, over: 5, look: { tint: [1, 1, 0.5] } }]],
    setBodyPicture: ['moon', { width: 1, height: 1, data: new Uint8Array([255, 128, 0, 255]) }],
    setSeed: [3],
    setPace: [2],
    setClouds: [OWN_CLOUDS],
    placeCloud: [{ ...PLACE, shape: 1, mirrored: false, atOnce: false }, 3],
    moveCloud: [id, PLACE, 3],
    removeCloud: [id, 1000],
    haze: [{ x: 1, y: 0.1, z: 1 }],
    aerialPerspective: [[1, 1, 1]],
    hazeUniforms: [],
    opacity: [[1, 1, 1]],
    density: [[0, 1500, 0]],
    visibility: [
      [0, 2, 0],
      [0, 1500, 0],
    ],
    transmittance: [[1, 1, 1]],
    precipitation: [[1, 1, 1]],
    nextStrike: [10],
    load: [sky.save()],
    ...Object.fromEntries(
      [
        'resetClouds',
        'look',
        'lookControls',
        'weather',
        'almanac',
        'light',
        'billboardCount',
        'shapeCount',
        'save',
      ].map((name) => [name, []]),
    ),
  };
}

describe('a sky', () => {
  it('finds its own files in Node.js, reads paths, and names one that is missing', async () => {
    const shapes = async (options) => (await Sky.create(options)).shapeCount();
    const full = await shapes({ sources });
    assert.equal(await shapes(), full);
    assert.equal(await shapes({ sources: { clouds: `${ROOT}web/dist/clouds.billow` } }), full);
    await assert.rejects(shapes({ sources: { wasm: 'gone.wasm' } }), {
      code: 'failed',
      message: /^cannot load gone.wasm: ENOENT.*Put it there, or set `sources`.$/,
    });
  });

  it('says what a request would show, with a cover for each layer alone, and stays as it is', async () => {
    const sky = await create();
    const before = snapshot(sky);
    const given = [
      { type: 'cirrus', cover: 0.75, base: 9000 },
      { cover: 0.5, base: 900 },
    ];
    const { layers, cumulativeCover } = sky.resolveWeather({ layers: given, cumulativeCover: true });
    assert.deepEqual(layers, [
      { type: 'cumulus', cover: 0.5, base: 900 },
      { type: 'cirrus', cover: 0.5, base: 9000 },
    ]);
    assert.equal(cumulativeCover, false);
    assert.deepEqual(sky.resolveWeather(WEATHER), WEATHER);
    assert.equal(snapshot(sky), before);
  });

  it("has the C library's presets and cloud types", () => {
    const schema = JSON.stringify(JSON.parse(read('schema/scene.schema.json')));
    for (const names of [PRESETS, CLOUD_TYPES]) assert.ok(schema.includes(JSON.stringify(names)), names.join());
  });

  it('has the same clouds as the native build, for every preset', async () => {
    const sky = await create({
      clouds: 'full',
      seed: 11,
      calendar: { date: '2025-03-09 14:00', latitude: 48, longitude: 2 },
    });
    const flags = [
      '--seed',
      '11',
      '--time',
      '4321.5',
      '--eye',
      '700,2,-90',
      '--date',
      '2025-03-09T14:00Z',
      '--at',
      '48,2',
    ];
    for (const preset of PRESETS) {
      const native = JSON.parse(billow('info', '--preset', preset, ...flags));
      sky.jumpWeather(preset);
      sky.update(4321.5, [700, 2, -90]);
      assert.equal(sky.billboardCount(), native.billboards, preset);
      assert.ok(Math.abs(sky.transmittance() - native.sun_transmittance) < 1e-3, preset);
      assert.ok(Math.abs(sky.almanac().sun.azimuth - native.sun.azimuth) < 1e-3);
    }
  });

  it('follows a timeline as a scene file does, each change keeping what it does not name', async () => {
    const changes = [
      { at: 50, over: 40, weather: { wind: { speed: 25 } } },
      { at: 10, over: 20, weather: { cover: 0.6, wind: { from: 90 } } },
    ];
    const scene = `${scratchFolder()}/scene.json`;
    writeFileSync(scene, JSON.stringify({ preset: 'fair', changes, time: 80, eye: [0, 0, 0] }));
    const native = JSON.parse(billow('info', scene));
    const sky = await create({ clouds: 'full' });
    sky.setTimeline('fair', changes);
    sky.update(80);
    assert.equal(sky.billboardCount(), native.billboards);
    assert.ok(Math.abs(sky.weather().wind.speed - native.wind.speed) < 1e-3);
  });

  it('gives back the weather that it was given, and builds on the latest request in mid-change', async () => {
    const sky = await create({ weather: WEATHER });
    assert.deepEqual(sky.weather(), WEATHER);
    sky.changeWeather({ cover: 0.9 }, 10);
    sky.update(1);
    sky.changeWeather({ visibility: 5000 }, 10);
    sky.update(100);
    assert.deepEqual(sky.weather().layers, [{ type: 'cumulus', cover: 0.9, base: 1400 }]);
    assert.equal(sky.weather().visibility, 5000);
  });

  it("saves and loads, and reads the C library's frozen samples", async () => {
    const [first, second] = [await create({ seed: 4 }), await create()];
    first.changeWeather('storm', 20);
    assert.notEqual(snapshot(second), snapshot(first));
    second.load(first.save());
    assert.equal(snapshot(second), snapshot(first));
    for (const name of ['live', 'timeline']) {
      second.load(read(`tests/fixtures/saved_sky/version_1_${name}.bin`));
      second.update(30);
      assert.equal(Math.round(second.weather().visibility), 6000);
    }
    second.load(read('tests/fixtures/saved_sky/version_2_waiting.bin'));
    const sample = read('tests/fixtures/saved_sky/version_3_directed.bin');
    second.load(sample);
    assert.deepEqual(Buffer.from(second.save()), sample);
  });

  it('marks the layers that a report only implies, and starts a change after a load at the next update', async () => {
    const [first, second] = [await create(), await create()];
    first.update(5000);
    first.changeWeather({ metar: '24010KT 9999 -RA FEW010 BKN///' }, 10);
    first.update(5020);
    second.load(first.save());
    second.changeWeather({ visibility: 600 }, 60);
    second.update(5020);
    assert.deepEqual(second.weather(), first.weather());
    second.update(5080);
    assert.equal(second.weather().visibility, 600);
    const marks = second.weather().layers.map((layer) => layer.assumed);
    assert.deepEqual(marks, [undefined, true]);
  });

  it('keeps its built-in shapes of the kinds that an own set lacks, and can go back to them', async () => {
    const [full, small] = [await create({ clouds: 'full' }), await create()];
    const before = snapshot(full);
    for (const sky of [full, small]) sky.setClouds(OWN_CLOUDS);
    assert.ok(full.shapeCount() > small.shapeCount());
    assert.notEqual(snapshot(full), before);
    full.resetClouds();
    assert.equal(snapshot(full), before);
  });

  it('has the same shapes after any series of own sets as with the last alone', async () => {
    const [heap, tower] = await Promise.all(['heap', 'tower'].map((kind) => packClouds([{ picture: PAINTED, kind }])));
    const [sky, fresh] = await Promise.all([0, 1].map(() => create({ clouds: 'full' })));
    for (const set of [heap, tower, heap, heap]) sky.setClouds(set);
    fresh.setClouds(heap);
    assert.equal(snapshot(sky), snapshot(fresh));
  });

  it('keeps of its look what a change does not name, and saves that with its placed clouds', async () => {
    const look = { exposure: 0.5, cloudSize: 2, tint: [1, 0.5, 0.25], ground: [0.25, 0.5, 0], asPhotographed: true };
    const [first, second] = [await create({ weather: 'clear', look: { ...look, exposure: 3 } }), await create()];
    first.setLook({ exposure: 0.5 });
    assert.deepEqual(first.look(), { ...second.look(), ...look });
    assert.equal(second.look().asPhotographed, false);
    const id = first.placeCloud({ azimuth: 0, elevation: 24, width: 40, atOnce: true });
    first.placeCloud({ azimuth: 90, elevation: 24, width: 40 });
    second.load(first.save());
    assert.deepEqual(second.look(), first.look());
    const cloudsAt = (time) => {
      second.update(time);
      return [second.opacity([0, 0.5, -1]) > 0.5, second.opacity([1, 0.5, 0]) > 0.5];
    };
    assert.deepEqual(cloudsAt(0), [true, false]);
    second.removeCloud(id);
    assert.deepEqual(cloudsAt(5), [false, true]);
  });

  it('places, moves and removes a cloud, in a world with other axes', async () => {
    const sky = await create({ weather: 'clear', world: { up: [0, 0, 1], north: [0, 1, 0] } });
    const cloudAt = (time) => {
      sky.update(time);
      return [sky.opacity([0, 1, 0.5]) > 0.5, sky.opacity([1, 0, 0.5]) > 0.5];
    };
    const id = sky.placeCloud({ azimuth: 0, elevation: 24, width: 40 });
    assert.deepEqual(cloudAt(5), [true, false]);
    sky.moveCloud(id, { azimuth: 90, elevation: 24, width: 40 }, 3);
    assert.deepEqual(cloudAt(10), [false, true]);
    sky.removeCloud(id);
    assert.deepEqual(cloudAt(15), [false, false]);
  });

  it('refuses any wrong value, and stays as it was', async () => {
    const sky = await create();
    const calls = callsOn(sky);
    const methods = Object.getOwnPropertyNames(Sky.prototype);
    assert.deepEqual(methods.filter((name) => !(name in calls)).sort(), ['dispose', 'isDisposed', 'library']);
    for (const [name, values] of Object.entries(calls)) {
      const { faults } = await tryAnyValue([[(...given) => sky[name](...given), values]], () => snapshot(sky));
      assert.deepEqual(faults, [], name);
    }
  });

  it('refuses any wrong option', async () => {
    const options = {
      clouds: 'small',
      seed: 2,
      weather: { preset: 'fair' },
      world: { east: [1, 0, 0], metresPerUnit: 2, groundHeight: 3 },
      signal: new AbortController().signal,
    };
    const { refusals, faults } = await tryAnyValue(
      Object.entries(options).map(([key, right]) => [(value) => create({ [key]: value }), [right]]),
      () => 0,
    );
    assert.deepEqual(faults, []);
    assert.ok(refusals > 150);
  });

  it('names the cause', async () => {
    const sky = await create();
    const causes = [
      [() => sky.update(NaN), 'time must be a finite number, not NaN'],
      [() => sky.update(0, { x: 0, y: null, z: 0 }), 'eye.y must be a finite number, not null'],
      [() => sky.jumpWeather('sunny'), /weather.preset must be one of paper, .*, not "sunny"/],
      [() => sky.jumpWeather({ layres: [] }), /weather has no "layres"; it takes .*layers/],
      [() => sky.jumpWeather({ cover: 0.5, count: 3 }), 'weather takes only one of cover and count'],
      [() => sky.jumpWeather({ layers: [{}, { base: -5 }] }), /layers\[1\]: base must be 0 to 30000/],
      [() => sky.jumpWeather({ metar: 'X'.repeat(1e7) }), /4096/],
      [() => sky.setTimeline('fair', new Array(10001)), 'changes must be a list of at most 10000, not a list of 10001'],
      [() => sky.setClouds(OWN_CLOUDS.subarray(0, 100)), /cut short/],
      [() => sky.removeCloud(77), /77/],
    ];
    for (const [call, message] of causes) assert.throws(call, { name: 'BillowError', code: 'bad-input', message });
    await assert.rejects(Sky.create(null), { message: 'options must be an object, not null' });
    await assert.rejects(create({ onProgress: 1 }), { message: 'onProgress must be a function, not 1' });
    await assert.rejects(create({ sources: { wasm: 5 } }), { message: /sources.wasm/ });
    await assert.rejects(create({ sources: { wasm: OWN_CLOUDS } }), { code: 'failed', message: /cannot be started/ });
    await assert.rejects(create({ signal: AbortSignal.abort() }), { name: 'AbortError' });
  });

  it('takes the longest timeline, and does not grow with use', async () => {
    const sky = await create();
    const changes = Array.from({ length: 10000 }, (_, at) => ({ at, over: 1, weather: { visibility: 1000 + at } }));
    sky.setTimeline(WEATHER, changes);
    sky.update(20000);
    assert.equal(sky.weather().visibility, 10999);
    const size = sky.library.heap.u8.length;
    const padded = METAR.padEnd(4000);
    for (let frame = 0; frame < 20000; frame++) sky.changeWeather({ metar: padded }, 5);
    for (let i = 0; i < 20; i++) sky.setClouds(OWN_CLOUDS);
    assert.equal(sky.library.heap.u8.length, size);
  });

  it('refuses every call once disposed of', async () => {
    const sky = await create();
    const calls = callsOn(sky);
    sky.dispose();
    assert.deepEqual(methodsThatAnswer(sky, { ...calls, dispose: [] }), ['dispose']);
  });
});
