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

/** The plain numbers of a layer and of a weather. The code takes their keys from the C library. */
export interface LayerValues {
  /** Metres above the ground, 0 to 30,000. */
  base: number;
  /** Metres above the ground, up to 50,000, for a `reachable` look. Without one above the base, the type's usual. */
  top?: number;
}

export interface WeatherValues {
  /** Metres, 1 to 1,000,000. */
  visibility: number;
  /** 0 to 1: the share of what limits the visibility that is of each kind. */
  dust: number;
  sand: number;
  smoke: number;
  haze: number;
  mist: number;
  /** Millimetres of water an hour, 0 to 200. They need cloud to fall from, and may lower the visibility. */
  drizzle: number;
  rain: number;
  snow: number;
  sleet: number;
  hail: number;
  /** The share of those that falls only in showers, 0 to 1. Under scattered clouds all of it does. */
  showers: number;
  /** Strikes a minute within sight, 0 to 24. They need a thundercloud or a deck. */
  lightning: number;
}

/** It has a `cover` or a `count`. */
export interface Layer extends LayerValues {
  type: CloudType;
  /** Mean opacity of the sky above 10 degrees, 0 to 1. Such clouds are anchored in the world. */
  cover?: number;
  /** So many clouds, up to 4096, which travel with the viewer. */
  count?: number;
  /** Its own, in place of the weather's. */
  wind?: Wind;
  /** There if a report only implied its amount or its base. It is drawn like any other. */
  assumed?: boolean;
}

export interface Weather extends WeatherValues {
  wind: Wind;
  /** Each layer's cover includes the layers below it, as stations in the US and Canada report it. */
  cumulativeCover: boolean;
  layers: Layer[];
}

/** What it leaves out is usual for its type. */
export type LayerOptions = Partial<Omit<Layer, 'wind'>> & { wind?: Partial<Wind> };

/** It keeps what it does not name from the weather that was last asked for. */
export interface WeatherOptions extends Partial<WeatherValues> {
  /** This or `metar` replaces the whole weather, before the other keys apply. */
  preset?: Preset;
  metar?: string;
  wind?: Partial<Wind>;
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

const MAX_LAYERS = 8;
const MAX_COUNT = 4096;
const MAX_CHANGES = 10000;
const FIXED_HEAD = 4;
const FIXED_LAYER = 7;
const WEATHER_KEYS = ['preset', 'metar', 'wind', 'cumulativeCover', 'layers', 'cover', 'count'];
const LAYER_KEYS = ['type', 'cover', 'count', 'wind', 'assumed'];

/** The shortest decimal that is the same float, so that a cover of 0.3 reads back as 0.3. */
export function tidy(float: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
  return float;
}

/** An object with a number for each of the keys that the library lists for it. */
function valuesOf(keys: string[], valueAt: (key: string, index: number) => number): object {
  return Object.fromEntries(keys.map((key, i) => [key, valueAt(key, i)]));
}

function valueOf(owner: LayerValues | WeatherValues, key: string): number {
  return (owner as unknown as Partial<Record<string, number>>)[key] ?? 0;
}

function layerFromNumbers({ layerValues }: Library, numbers: Float64Array): Layer {
  const [type, counted, amount, hasWind, from, speed, assumed] = numbers.subarray(0, FIXED_LAYER).map(tidy);
  const values = valuesOf(layerValues, (_, i) => tidy(numbers[FIXED_LAYER + i])) as LayerValues;
  if (!values.top) delete values.top;
  const quantity = counted ? { count: amount } : { cover: amount };
  const optional = { ...(hasWind ? { wind: { from, speed } } : {}), ...(assumed ? { assumed: true } : {}) };
  return { type: CLOUD_TYPES[type], ...quantity, ...values, ...optional };
}

export function weatherFromNumbers(library: Library, numbers: Float64Array): Weather {
  const [from, speed, cumulative, length] = numbers.subarray(0, FIXED_HEAD).map(tidy);
  const values = valuesOf(library.weatherValues, (_, i) => tidy(numbers[FIXED_HEAD + i])) as WeatherValues;
  const first = FIXED_HEAD + library.weatherValues.length;
  const stride = FIXED_LAYER + library.layerValues.length;
  const layers = Array.from({ length }, (_, i) => layerFromNumbers(library, numbers.subarray(first + i * stride)));
  return { wind: { from, speed }, ...values, cumulativeCover: !!cumulative, layers };
}

export function weatherToNumbers(library: Library, weather: Weather): number[] {
  const { wind, cumulativeCover, layers } = weather;
  const layerNumbers = layers.flatMap((layer) => {
    const { type, cover, count, wind: own, assumed } = layer;
    const { from, speed } = own ?? wind;
    const fixed = [CLOUD_TYPES.indexOf(type), +(count !== undefined), count ?? cover ?? 0, +!!own, from, speed];
    return [...fixed, +!!assumed, ...library.layerValues.map((key) => valueOf(layer, key))];
  });
  const values = library.weatherValues.map((key) => valueOf(weather, key));
  return [wind.from, wind.speed, +cumulativeCover, layers.length, ...values, ...layerNumbers];
}

function resolveValues<Values extends LayerValues | WeatherValues>(
  keys: string[],
  given: Record<string, unknown>,
  name: string,
  before: Values,
): Values {
  return valuesOf(keys, (key) => finite(orElse(given[key], valueOf(before, key)), `${name}.${key}`)) as Values;
}

function resolveWind(request: unknown, name: string, before: Wind): Wind {
  const { from = before.from, speed = before.speed } = fields(request, name, ['from', 'speed']);
  return { from: finite(from, `${name}.from`), speed: finite(speed, `${name}.speed`) };
}

function resolveLayer(library: Library, request: unknown, name: string, wind: Wind): Layer {
  const given = fields(request, name, [...LAYER_KEYS, ...library.layerValues]);
  atMostOne(given, name, ['cover', 'count']);
  const type = choice(orElse(given.type, 'cumulus'), `${name}.type`, CLOUD_TYPES);
  const usual = layerFromNumbers(library, library.call('layerDefaults', [type]));
  const layer: Layer = { type: usual.type, ...resolveValues<LayerValues>(library.layerValues, given, name, usual) };
  if (!layer.top) delete layer.top;
  if (given.count === undefined) layer.cover = finite(orElse(given.cover, usual.cover), `${name}.cover`);
  else layer.count = whole(given.count, `${name}.count`, 0, MAX_COUNT);
  if (given.wind !== undefined) layer.wind = resolveWind(given.wind, `${name}.wind`, wind);
  if (flag(orElse(given.assumed, false), `${name}.assumed`)) layer.assumed = true;
  return layer;
}

export function resolveWeather(library: Library, request: unknown, name: string, before: Weather): Weather {
  const keys = [...WEATHER_KEYS, ...library.weatherValues];
  const given = fields(typeof request === 'string' ? { preset: request } : request, name, keys);
  atMostOne(given, name, ['preset', 'metar']);
  atMostOne(given, name, ['layers', 'cover', 'count']);
  if (given.preset !== undefined) {
    const preset = PRESETS[choice(given.preset, `${name}.preset`, PRESETS)];
    before = weatherFromNumbers(library, library.callWithText('weatherFromPreset', preset));
  } else if (given.metar !== undefined) {
    before = weatherFromNumbers(library, library.callWithText('weatherFromMetar', text(given.metar, `${name}.metar`)));
  }
  const wind = resolveWind(orElse(given.wind, {}), `${name}.wind`, before.wind);
  const { cover, count } = given;
  let { layers } = before;
  if (given.layers !== undefined) {
    const requests = list(given.layers, `${name}.layers`, MAX_LAYERS);
    layers = requests.map((layer, i) => resolveLayer(library, layer, `${name}.layers[${i}]`, wind));
  } else if (cover !== undefined || count !== undefined) {
    layers = [resolveLayer(library, { cover, count }, name, wind)];
  }
  const cumulative = orElse(given.cumulativeCover, before.cumulativeCover);
  return {
    wind,
    ...resolveValues<WeatherValues>(library.weatherValues, given, name, before),
    cumulativeCover: flag(cumulative, `${name}.cumulativeCover`),
    layers,
  };
}

/** Each change builds on the one before it in time. */
export function timelineToNumbers(library: Library, start: Weather, changes: unknown): number[] {
  const timed = list(changes, 'changes', MAX_CHANGES).map((change, i) => {
    const name = `changes[${i}]`;
    const { at, over, weather } = fields(change, name, ['at', 'over', 'weather']);
    return { at: finite(at, `${name}.at`), over: finite(over, `${name}.over`), weather, name };
  });
  let latest = start;
  const changeNumbers = timed
    .sort((a, b) => a.at - b.at)
    .flatMap(({ at, over, weather, name }) => {
      latest = resolveWeather(library, weather, `${name}.weather`, latest);
      return [at, over, ...weatherToNumbers(library, latest)];
    });
  return [timed.length, ...weatherToNumbers(library, start)].concat(changeNumbers);
}
