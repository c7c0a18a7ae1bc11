import { atMostOne, bytes, choice, fields, finite, flag, mustBe, orElse, refuse, text } from './checks.js';
import { vector, whole, type Bytes, type Triple, type Vector } from './checks.js';
import { download } from './download.js';
import { compile } from './exchange.js';
import { splitFullSet } from './full-set.js';
import { Library } from './library.js';
import { listControls, lookFromNumbers, lookTimelineToNumbers, lookToNumbers, resolveLook } from './look.js';
import type { Look, LookChange, LookControl, WholeLook } from './look.js';
import { copyPixels, type Photograph } from './photograph.js';
import type { Almanac, Bearing, Calendar, CloudPlace, Light, PlacedCloud, SkyOptions } from './sky-types.js';
import type { Precipitation, PrecipitationKind, Strike } from './sky-types.js';
import { resolveWeather, timelineToNumbers, weatherFromNumbers, weatherToNumbers } from './weather.js';
import type { Change, Weather, WeatherRequest } from './weather.js';

const LARGEST_UINT32 = 2 ** 32 - 1;
const SHORTEST_FADE = 2;
const OPTIONS = ['clouds', 'world', 'seed', 'weather', 'sun', 'calendar', 'look', 'sources', 'onProgress', 'signal'];
const PLACE_KEYS = ['azimuth', 'elevation', 'width'];

const tripleAt = (answer: Float64Array, at: number): Triple => [answer[at], answer[at + 1], answer[at + 2]];

function worldToNumbers(world: unknown): number[] {
  const given = fields(world, 'world', ['east', 'up', 'north', 'metresPerUnit', 'groundHeight']);
  const { east = [1, 0, 0], up = [0, 1, 0], north = [0, 0, -1], metresPerUnit = 1, groundHeight = 0 } = given;
  return [
    ...vector(east, 'world.east'),
    ...vector(up, 'world.up'),
    ...vector(north, 'world.north'),
    finite(metresPerUnit, 'world.metresPerUnit'),
    finite(groundHeight, 'world.groundHeight'),
  ];
}

/** @internal All that has to be waited for. Any number of skies may start from it. */
export interface SkyFiles {
  module: WebAssembly.Module;
  fullSet?: Uint8Array;
}

/** @internal */
export async function loadSkyFiles(options: Record<string, unknown>): Promise<SkyFiles> {
  const isFull = choice(orElse(options.clouds, 'full'), 'clouds', ['small', 'full']) === 1;
  const [wasm, fullSet] = await download(options, isFull);
  return { module: await compile('billow.wasm', wasm), fullSet };
}

/** The weather, the sun and the clouds. Set them, update once a frame, then draw it or ask it about light. */
export class Sky {
  /** @internal Counts the changes other than the passing of time, as of the latest update. */
  revision = 0;
  /** @internal */
  updates = 0;
  /** @internal Renderers, which go when the sky does. */
  readonly dependants = new Set<{ dispose(): void }>();

  #library?: Library;
  #fullSet?: Uint8Array;
  /** The weather last asked for, unless a timeline or a saved sky has replaced it. */
  #target?: Weather;
  /** Likewise, the look that a change is heading for. */
  #lookTarget?: WholeLook;
  #changes = 0;

  private constructor(
    library: Library,
    fullSet: Uint8Array | undefined,
    /** @internal */
    readonly world: { up: number[]; metresPerUnit: number },
  ) {
    this.#library = library;
    this.#fullSet = fullSet;
  }

  /** Loads a sky, updated to time 0 at the origin. */
  static async create(options: SkyOptions = {}): Promise<Sky> {
    const given = fields(options, 'options', OPTIONS);
    atMostOne(given, 'options', ['sun', 'calendar']);
    const world = worldToNumbers(orElse(given.world, {}));
    return Sky.start(await loadSkyFiles(given), options, world);
  }

  /** @internal */
  static start(files: SkyFiles, options: SkyOptions, world = worldToNumbers(orElse(options.world, {}))): Sky {
    const { sprites: fullSet, patterns = [] } = files.fullSet ? splitFullSet(files.fullSet) : {};
    const library = Library.start(files.module);
    library.withBytes(patterns, (pointers) => {
      library.call('choosePatterns', [patterns.length, ...pointers.flatMap((at, i) => [at, patterns[i].length])]);
      library.call('create', world);
    });

    const sky = new Sky(library, fullSet, { up: world.slice(3, 6), metresPerUnit: world[9] });
    if (options.seed !== undefined) sky.setSeed(options.seed);
    if (options.weather !== undefined) sky.jumpWeather(options.weather);
    if (options.sun !== undefined) sky.setSun(options.sun);
    if (options.calendar !== undefined) sky.setCalendar(options.calendar);
    if (options.look !== undefined) sky.setLook(options.look);
    if (fullSet) sky.resetClouds();
    sky.update(0);
    return sky;
  }

  /** @internal */
  get isDisposed(): boolean {
    return !this.#library;
  }

  /** @internal */
  get library(): Library {
    return this.#library ?? refuse('the sky has been disposed of');
  }

  /** Brings the sky to a time in seconds, which may pause, jump or run backwards. Setters take effect here. */
  update(time: number, eye: Vector = [0, 0, 0]): void {
    this.library.call('update', [finite(time, 'time'), ...vector(eye, 'eye')]);
    this.revision = this.#changes;
    this.updates++;
  }

  /** Moves smoothly from the weather at the latest update. It may interrupt another change, and drops any timeline. */
  changeWeather(weather: WeatherRequest, seconds: number): void {
    const target = this.#resolve(weather);
    this.#set('changeWeather', [finite(seconds, 'seconds'), ...weatherToNumbers(this.library, target)]);
    this.#target = target;
  }

  /** Shows a weather at once, for a start or a cut. */
  jumpWeather(weather: WeatherRequest): void {
    this.setTimeline(weather, []);
  }

  /** Jumps to a timeline that can be sought in. */
  setTimeline(weather: WeatherRequest, changes: readonly Change[]): void {
    const start = this.#resolve(weather);
    this.#set('setTimeline', timelineToNumbers(this.library, start, changes));
    this.#target = changes.length ? undefined : start;
  }

  /** The weather at the latest update, lowest layer first. In mid-change, it has its passing values. */
  weather(): Weather {
    return weatherFromNumbers(this.library, this.library.call('weather'));
  }

  /** What a request would show, without showing it: lowest layer first, and each cover for its layer alone. */
  resolveWeather(weather: WeatherRequest): Weather {
    return weatherFromNumbers(
      this.library,
      this.library.call('separateLayers', weatherToNumbers(this.library, this.#resolve(weather))),
    );
  }

  /** Fixes the sun. A bright moon stands across the sky from it. */
  setSun(sun: Bearing): void {
    const { azimuth, elevation } = fields(sun, 'sun', ['azimuth', 'elevation']);
    this.#set('setSun', [finite(azimuth, 'sun.azimuth'), finite(elevation, 'sun.elevation')]);
  }

  /** Lets the sun, moon and stars move as time runs. */
  setCalendar(calendar: Calendar): void {
    const given = fields(calendar, 'calendar', ['date', 'latitude', 'longitude', 'rate']);
    const unixTime =
      given.date instanceof Date
        ? finite(given.date.getTime(), 'the time of calendar.date') / 1000
        : this.library.callWithText('parseDate', text(given.date, 'calendar.date, if no Date,'))[0];
    this.#set('setCalendar', [
      unixTime,
      finite(orElse(given.rate, 1), 'calendar.rate'),
      finite(given.latitude, 'calendar.latitude'),
      finite(given.longitude, 'calendar.longitude'),
    ]);
  }

  almanac(): Almanac {
    const [azimuth, elevation, moonAzimuth, moonElevation, moonLitFraction] = this.library.call('almanac');
    return { sun: { azimuth, elevation }, moon: { azimuth: moonAzimuth, elevation: moonElevation }, moonLitFraction };
  }

  /** The look at the latest update, with every key. In mid-change, it has its passing values. */
  look(): WholeLook {
    return lookFromNumbers(this.library, () => this.library.call('look'));
  }

  /** Shows a look at once. */
  setLook(look: Look): void {
    this.setLookTimeline(look, []);
  }

  /** Moves smoothly from the look at the latest update. It may interrupt another change, and drops any timeline. */
  changeLook(look: Look, seconds: number): void {
    const target = resolveLook(this.library, look, 'look', this.#lookTarget ?? this.look());
    this.#set('changeLook', [finite(seconds, 'seconds'), ...lookToNumbers(this.library, target)]);
    this.#lookTarget = target;
  }

  /** Jumps to a timeline of the look that can be sought in. */
  setLookTimeline(look: Look, changes: readonly LookChange[]): void {
    const start = resolveLook(this.library, look, 'look', this.#lookTarget ?? this.look());
    this.#set('setLookTimeline', lookTimelineToNumbers(this.library, start, changes));
    this.#lookTarget = undefined;
  }

  /** Describes each key of a look, for building a panel. */
  lookControls(): readonly LookControl[] {
    return listControls(this.library);
  }

  /** Shows a picture in place of a body's face, with its longer side across the body. With none, the face is back. */
  setBodyPicture(body: 'sun' | 'planet' | 'moon', picture?: Photograph): void {
    const index = choice(body, 'body', ['sun', 'planet', 'moon']);
    if (picture === undefined) {
      this.#set('setBodyPicture', [index, 0, 0, 0]);
      return;
    }
    const { width, height, data } = copyPixels(picture, 'the picture');
    this.library.withBytes([data], ([pointer]) => this.#set('setBodyPicture', [index, width, height, pointer]));
  }

  /** Lays out all clouds anew. */
  setSeed(seed: number): void {
    this.#set('setSeed', [whole(seed, 'seed', 0, LARGEST_UINT32)]);
  }

  /** How many of the sky's seconds pass in one of the viewer's, so that `flashLimit` holds in a time-lapse too. */
  setPace(pace: number): void {
    this.library.call('setPace', [finite(pace, 'pace')]);
  }

  /** Takes a `clouds.billow` from `packClouds` or the command. Its kinds of shape replace the built-in ones. */
  setClouds(file: Bytes): void {
    this.#useClouds(splitFullSet(bytes(file, 'the sprite set')).sprites);
  }

  /** Brings back the built-in clouds. */
  resetClouds(): void {
    this.#useClouds();
  }

  /** Fades in a cloud that travels with the viewer, in front of the layers, and returns its id. */
  placeCloud(cloud: PlacedCloud, fadeSeconds = SHORTEST_FADE): number {
    const given = fields(cloud, 'cloud', [...PLACE_KEYS, 'shape', 'mirrored', 'atOnce']);
    return this.#set('placeCloud', [
      ...PLACE_KEYS.map((key) => finite(given[key], `cloud.${key}`)),
      whole(orElse(given.shape, 0), 'cloud.shape', 0, this.shapeCount() - 1),
      +flag(orElse(given.mirrored, false), 'cloud.mirrored'),
      +flag(orElse(given.atOnce, false), 'cloud.atOnce'),
      finite(fadeSeconds, 'fadeSeconds'),
    ])[0];
  }

  moveCloud(id: number, place: CloudPlace, seconds: number): void {
    const given = fields(place, 'place', PLACE_KEYS);
    const where = PLACE_KEYS.map((key) => finite(given[key], `place.${key}`));
    this.#set('moveCloud', [whole(id, 'id', 1, LARGEST_UINT32), ...where, finite(seconds, 'seconds')]);
  }

  removeCloud(id: number, fadeSeconds = SHORTEST_FADE): void {
    this.#set('removeCloud', [whole(id, 'id', 1, LARGEST_UINT32), finite(fadeSeconds, 'fadeSeconds')]);
  }

  light(): Light {
    const answer = this.library.call('light');
    return {
      direction: tripleAt(answer, 0),
      direct: tripleAt(answer, 3),
      ambient: tripleAt(answer, 6),
      haze: tripleAt(answer, 9),
      hazeDensity: answer[12],
      exposure: answer[13],
      angularRadius: answer[41],
      nits: answer[44],
      directLux: answer[42],
      ambientLux: answer[43],
      harmonics: Array.from({ length: 9 }, (_, i) => tripleAt(answer, 14 + 3 * i)),
    };
  }

  /** The colour that far terrain fades into, in that direction. */
  haze(direction: Vector): Triple {
    return tripleAt(this.library.call('haze', vector(direction, 'direction')), 0);
  }

  /** The haze and fog between the eye and a point. A surface there shows as its radiance * `through` + `glow`. */
  aerialPerspective(point: Vector): { through: Triple; glow: Triple } {
    const answer = this.library.call('aerialPerspective', vector(point, 'point'));
    return { through: tripleAt(answer, 0), glow: tripleAt(answer, 3) };
  }

  /** The same for a shader: the array of vec4 that `billow_haze`, in a renderer's `hostGlsl`, takes. */
  hazeUniforms(): Float32Array {
    const answer = this.library.call('hazeUniforms');
    return new Float32Array(answer.subarray(1, 1 + answer[0]));
  }

  /** Opacity of the clouds from the eye, before haze. */
  opacity(direction: Vector): number {
    return this.library.call('opacity', vector(direction, 'direction'))[0];
  }

  /** The share of the direct light that the clouds let through to a point, or to the eye. */
  transmittance(point?: Vector): number {
    return this.library.call('transmittance', point === undefined ? [0] : [1, ...vector(point, 'point')])[0];
  }

  /** What falls at a point, or at the eye. */
  precipitation(point?: Vector): Precipitation {
    const answer = this.library.call('precipitation', point === undefined ? [0] : [1, ...vector(point, 'point')]);
    const [kind, rate, x, y, z, drizzle, rain, snow, sleet, hail] = answer;
    const rates = { drizzle, rain, snow, sleet, hail };
    return { kind: Object.keys(rates)[kind] as PrecipitationKind, rate, rates, velocity: [x, y, z] };
  }

  /** The first strike of lightning in the hour after this time, if the weather keeps its course. */
  nextStrike(after: number): Strike | null {
    const answer = this.library.call('nextStrike', [finite(after, 'after')]);
    const [found, toGround, time, azimuth, distance, x, y, z] = answer;
    return found ? { time, toGround: !!toGround, position: [x, y, z], azimuth, distance } : null;
  }

  /** How much reachable cloud dims a ray at a point, for each world unit; 0 in clear air. */
  density(point: Vector): number {
    return this.library.call('density', vector(point, 'point'))[0];
  }

  /** The share of a thing's contrast that reaches from one point to another, through reachable cloud and the air. */
  visibility(from: Vector, to: Vector): number {
    return this.library.call('visibility', [...vector(from, 'from'), ...vector(to, 'to')])[0];
  }

  /** Over the whole sky. */
  billboardCount(): number {
    return this.library.call('counts')[0];
  }

  shapeCount(): number {
    return this.library.call('counts')[1];
  }

  /** The seed, the weather, the sun, the look and the placed clouds, in bytes that the C library reads too. */
  save(): Uint8Array {
    const { library } = this;
    const [size] = library.call('save', [0, 0]);
    return library.withBytes([new Uint8Array(size)], ([pointer]) => {
      library.call('save', [pointer, size]);
      return library.heap.u8.slice(pointer, pointer + size);
    });
  }

  load(saved: Bytes): void {
    const block = bytes(saved, 'the saved sky');
    this.library.withBytes([block], ([pointer]) => this.#set('load', [pointer, block.length]));
    this.#target = this.#lookTarget = undefined;
  }

  /** Frees the sky and all that draws it. Any later call but this one is refused. */
  dispose(): void {
    for (const dependant of this.dependants) dependant.dispose();
    this.#library = undefined;
    this.#fullSet = undefined;
  }

  #set(name: string, values: number[]): Float64Array {
    const answer = this.library.call(name, values);
    this.#changes++;
    return answer;
  }

  #resolve(request: unknown): Weather {
    return resolveWeather(this.library, request, 'weather', this.#target ?? this.weather());
  }

  #useClouds(own?: Uint8Array): void {
    const sets = [own, this.#fullSet];
    const blocks = sets.map((set) => set ?? new Uint8Array());
    this.library.withBytes(blocks, (pointers) => {
      const numbers = sets.flatMap((set, i) => (set ? [pointers[i], set.length] : [0, 0]));
      this.#set('setSprites', numbers);
    });
  }
}

/** @internal */
export function checkSky(sky: unknown): void {
  if (!(sky instanceof Sky)) mustBe('sky', 'a Sky, from await Sky.create()', sky);
}
