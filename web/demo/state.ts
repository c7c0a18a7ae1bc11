// All that the page shows, and the link that holds it.
import { PRESETS, STYLES, type Preset, type Style } from 'billow/three';

export const METHODS = ['box', 'dome', 'billboards'] as const;
export type Method = (typeof METHODS)[number];

/** Each number's least and most. A link that strays outside is brought back in. */
export const RANGES = {
  cover: [0, 1],
  wind: [0, 40],
  from: [0, 360],
  hour: [0, 24],
  pace: [0, 60],
  seed: [0, 2 ** 32 - 1],
  time: [0, 1e9],
  yaw: [-180, 180],
  pitch: [-60, 90],
  height: [800, 15000],
  fov: [20, 100],
} as const;
type NumberKey = keyof typeof RANGES;

/** These three override the preset or the report, if they are set. */
type Override = 'cover' | 'wind' | 'from';
export const FLAGS = ['outlines', 'land', 'small', 'photographed', 'flying'] as const;

export interface State
  extends
    Record<Exclude<NumberKey, Override>, number>,
    Partial<Record<Override, number>>,
    Record<(typeof FLAGS)[number], boolean> {
  preset: Preset;
  /** Takes the preset's place, unless it is empty. */
  metar: string;
  method: Method;
  style: Style;
  /** The controls that the visitor has moved since, as the JSON of a look; or empty. */
  look: string;
  /** The weather's history as `Sky.save` gives it, since a change of wind decides where the clouds are now. */
  saved: string;
}

export const NO_OVERRIDES = { cover: undefined, wind: undefined, from: undefined };

const DEFAULTS: State = {
  ...NO_OVERRIDES,
  preset: 'scattered',
  metar: '',
  method: 'billboards',
  style: 'natural',
  look: '',
  saved: '',
  hour: 15.5,
  pace: 1,
  seed: 1,
  time: 0,
  yaw: 0,
  pitch: 14,
  height: 800,
  fov: 60,
  outlines: false,
  land: true,
  small: false,
  photographed: false,
  flying: false,
};

export function within(key: NumberKey, value: number): number {
  const [least, most] = RANGES[key];
  return Math.min(Math.max(key === 'seed' ? Math.round(value) : value, least), most);
}

/** Whatever it cannot read stays at its default. */
export function fromLink(hash: string): State {
  const given = new URLSearchParams(hash.slice(1));
  const state: State = { ...DEFAULTS, metar: given.get('metar') ?? '', saved: given.get('saved') ?? '' };
  state.preset = PRESETS.find((name) => name === given.get('preset')) ?? state.preset;
  state.method = METHODS.find((name) => name === given.get('method')) ?? state.method;
  state.style = STYLES.find((name) => name === given.get('style')) ?? state.style;
  state.look = given.get('look') ?? '';
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) state.pace = 0;
  for (const key of Object.keys(RANGES) as NumberKey[]) {
    const value = Number.parseFloat(given.get(key) ?? '');
    if (Number.isFinite(value)) state[key] = within(key, value);
  }
  for (const key of FLAGS) {
    if (given.has(key)) state[key] = given.get(key) === '1';
  }
  return state;
}

export function toLink(state: State): string {
  const link = new URLSearchParams();
  for (const [key, value] of Object.entries(state) as [keyof State, State[keyof State]][]) {
    if (value === undefined || value === DEFAULTS[key]) continue;
    link.set(key, typeof value === 'string' ? value : String(Number(Number(value).toFixed(2))));
  }
  return `#${link.toString()}`;
}
