// Weather as a scene file has it, and as the runs of numbers that wasm/weather_exports.c takes and gives.
import { atMostOne, choice, fields, finite, flag, list, orElse, text, whole } from './checks.js';
import type { Library } from './library.js';

export const PRESETS = Object.freeze([
  'paper',
  'clear',
  'fair',
  'scattered',
  'broken',
  'overcast',
  'cirrus',
  'mackerel',
  'storm',
] as const);

export const CLOUD_TYPES = Object.freeze([
  'cumulus',
  'congestus',
  'cumulonimbus',
  'stratocumulus',
  'stratus',
  'altocumulus',
  'cirrus',
] as const);

export type Preset = (typeof PRESETS)[number];
export type CloudType = (typeof CLOUD_TYPES)[number];

export interface Wind {
  /** The azimuth that it comes from. */
  from: number;
  /** Metres a second, 0 to 200. */
  speed: number;
}

/** It has a `cover` or a `count`. */
export interface Layer {
  type: CloudType;
  /** Mean opacity of the sky above 10 degrees, 0 to 1. Such clouds are anchored in the world. */
  cover?: number;
  /** So many clouds, up to 4096, which travel with the viewer. */
  count?: number;
  /** Metres above the ground, 0 to 30,000. */
  base: number;
  /** Its own, in place of the weather's. */
  wind?: Wind;
  /** There if a report only implied its amount or its base. It is drawn like any other. */
  assumed?: boolean;
}

export interface Weather {
  wind: Wind;
  /** Metres, 1 to 1,000,000. */
  visibility: number;
  /** Each layer's cover includes the layers below it, as stations in the US and Canada report it. */
  cumulativeCover: boolean;
  layers: Layer[];
}

/** What it leaves out is usual for its type. */
export type LayerOptions = Partial<Omit<Layer, 'wind'>> & { wind?: Partial<Wind> };

/** It keeps what it does not name from the weather that was last asked for. */
export interface WeatherOptions {
  /** This or `metar` replaces the whole weather, before the other keys apply. */
  preset?: Preset;
  metar?: string;
  wind?: Partial<Wind>;
  visibility?: number;
  cumulativeCover?: boolean;
  /** Up to 8, which replace all the layers. */
  layers?: readonly LayerOptions[];
  /** This or `count` replaces the layers by one of cumulus. */
  cover?: number;
  count?: number;
}

export type WeatherRequest = Preset | WeatherOptions;

/** From time `at`, the sky takes `over` seconds to reach `weather`. */
export interface Change {
  at: number;
  over: number;
  weather: WeatherRequest;
}

const MOST_LAYERS = 8;
const MOST_COUNT = 4096;
const MOST_CHANGES = 10000;
const HEAD_NUMBERS = 5;
const LAYER_NUMBERS = 8;
const KEYS = ['preset', 'metar', 'wind', 'visibility', 'cumulativeCover', 'layers', 'cover', 'count'] as const;

/** The shortest decimal that is the same float, so that a cover of 0.3 reads back as 0.3. */
function tidy(float: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
  return float;
}

function layerFromNumbers(numbers: Float64Array): Layer {
  const [type, counted, amount, base, hasWind, from, speed, assumed] = numbers.subarray(0, LAYER_NUMBERS).map(tidy);
  const quantity = counted ? { count: amount } : { cover: amount };
  const optional = { ...(hasWind ? { wind: { from, speed } } : {}), ...(assumed ? { assumed: true } : {}) };
  return { type: CLOUD_TYPES[type], ...quantity, base, ...optional };
}

export function weatherFromNumbers(numbers: Float64Array): Weather {
  const [from, speed, visibility, cumulative, length] = numbers.subarray(0, HEAD_NUMBERS).map(tidy);
  const layers = Array.from({ length }, (_, i) => layerFromNumbers(numbers.subarray(HEAD_NUMBERS + i * LAYER_NUMBERS)));
  return { wind: { from, speed }, visibility, cumulativeCover: !!cumulative, layers };
}

export function weatherToNumbers({ wind, visibility, cumulativeCover, layers }: Weather): number[] {
  const layerNumbers = layers.flatMap(({ type, cover, count, base, wind: own, assumed }) => {
    const { from, speed } = own ?? wind;
    return [
      CLOUD_TYPES.indexOf(type),
      +(count !== undefined),
      count ?? cover ?? 0,
      base,
      +!!own,
      from,
      speed,
      +!!assumed,
    ];
  });
  return [wind.from, wind.speed, visibility, +cumulativeCover, layers.length, ...layerNumbers];
}

function resolveWind(request: unknown, name: string, before: Wind): Wind {
  const { from = before.from, speed = before.speed } = fields(request, name, ['from', 'speed']);
  return { from: finite(from, `${name}.from`), speed: finite(speed, `${name}.speed`) };
}

function resolveLayer(library: Library, request: unknown, name: string, wind: Wind): Layer {
  const given = fields(request, name, ['type', 'cover', 'count', 'base', 'wind', 'assumed']);
  atMostOne(given, name, ['cover', 'count']);
  const type = choice(orElse(given.type, 'cumulus'), `${name}.type`, CLOUD_TYPES);
  const usual = layerFromNumbers(library.call('layerDefaults', [type]));
  const layer: Layer = { type: usual.type, base: finite(orElse(given.base, usual.base), `${name}.base`) };
  if (given.count === undefined) layer.cover = finite(orElse(given.cover, usual.cover), `${name}.cover`);
  else layer.count = whole(given.count, `${name}.count`, 0, MOST_COUNT);
  if (given.wind !== undefined) layer.wind = resolveWind(given.wind, `${name}.wind`, wind);
  if (flag(orElse(given.assumed, false), `${name}.assumed`)) layer.assumed = true;
  return layer;
}

export function resolveWeather(library: Library, request: unknown, name: string, before: Weather): Weather {
  const given = fields(typeof request === 'string' ? { preset: request } : request, name, KEYS);
  atMostOne(given, name, ['preset', 'metar']);
  atMostOne(given, name, ['layers', 'cover', 'count']);
  if (given.preset !== undefined) {
    const preset = PRESETS[choice(given.preset, `${name}.preset`, PRESETS)];
    before = weatherFromNumbers(library.callWithText('weatherFromPreset', preset));
  } else if (given.metar !== undefined) {
    before = weatherFromNumbers(library.callWithText('weatherFromMetar', text(given.metar, `${name}.metar`)));
  }
  const wind = resolveWind(orElse(given.wind, {}), `${name}.wind`, before.wind);
  const { cover, count } = given;
  let { layers } = before;
  if (given.layers !== undefined) {
    const requests = list(given.layers, `${name}.layers`, MOST_LAYERS);
    layers = requests.map((layer, i) => resolveLayer(library, layer, `${name}.layers[${i}]`, wind));
  } else if (cover !== undefined || count !== undefined) {
    layers = [resolveLayer(library, { cover, count }, name, wind)];
  }
  const cumulative = orElse(given.cumulativeCover, before.cumulativeCover);
  return {
    wind,
    visibility: finite(orElse(given.visibility, before.visibility), `${name}.visibility`),
    cumulativeCover: flag(cumulative, `${name}.cumulativeCover`),
    layers,
  };
}

/** Each change builds on the one before it in time. */
export function timelineToNumbers(library: Library, start: Weather, changes: unknown): number[] {
  const timed = list(changes, 'changes', MOST_CHANGES).map((change, i) => {
    const name = `changes[${i}]`;
    const { at, over, weather } = fields(change, name, ['at', 'over', 'weather']);
    return { at: finite(at, `${name}.at`), over: finite(over, `${name}.over`), weather, name };
  });
  let latest = start;
  const changeNumbers = timed
    .sort((a, b) => a.at - b.at)
    .flatMap(({ at, over, weather, name }) => {
      latest = resolveWeather(library, weather, `${name}.weather`, latest);
      return [at, over, ...weatherToNumbers(latest)];
    });
  return [timed.length, ...weatherToNumbers(start)].concat(changeNumbers);
}
