// The controls: they show the state, and ask for changes to it.
import { PRESETS, type Weather } from 'billow/three';
import { element, input, say } from './elements.js';
import { FLAGS, METHODS, NO_OVERRIDES, type Method, type State } from './state.js';

const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];

const METHOD_NOTES: Record<Method, string> = {
  box: 'A photograph on the faces of a box. It is the cheapest, and nothing moves.',
  dome: 'A photograph on a hemisphere. Its clouds lie on one surface, and never change.',
  billboards: 'Each cloud is a picture of its own, which drifts, grows, dissolves and takes the light.',
};

const twoDigits = (value: number) => String(value).padStart(2, '0');

const SLIDERS = {
  cover: (share: number) => `${Math.round(100 * share)}%`,
  hour: (hour: number) => `${twoDigits(Math.floor(hour))}:${twoDigits(Math.round(60 * hour) % 60)}`,
  wind: (speed: number) => `${Math.round(speed)} m/s`,
  from: (azimuth: number) => COMPASS[Math.round(azimuth / 45) % COMPASS.length],
  pace: (pace: number) => (pace ? `${pace}×` : 'paused'),
};
const SLIDER_KEYS = Object.keys(SLIDERS) as (keyof typeof SLIDERS)[];

function addChoices<Name extends string>(id: string, names: readonly Name[], choose: (name: Name) => void): void {
  for (const name of names) {
    const radio = Object.assign(document.createElement('input'), { type: 'radio', name: id, id: name });
    radio.addEventListener('change', () => choose(name));
    element(id).appendChild(document.createElement('label')).append(radio, name);
  }
}

export function connectPanel(change: (changes: Partial<State>) => void): void {
  addChoices('presets', PRESETS, (preset) => change({ preset, metar: '', ...NO_OVERRIDES }));
  addChoices('methods', METHODS, (method) => change({ method }));
  for (const key of SLIDER_KEYS)
    input(key).addEventListener('input', () => change({ [key]: input(key).valueAsNumber }));
  for (const key of FLAGS) input(key).addEventListener('change', () => change({ [key]: input(key).checked }));
  element('reseed').addEventListener('click', () => change({ seed: Math.floor(Math.random() * 1e6) }));
  element('metar-form').addEventListener('submit', (event) => {
    event.preventDefault();
    const field = input('metar');
    field.value = field.value.trim() || field.placeholder;
    change({ metar: field.value, ...NO_OVERRIDES });
  });
  Object.assign(element('panel'), { hidden: false, open: matchMedia('(min-width: 641px)').matches });
}

/** A slider that the visitor has not moved follows the sky's weather. */
export function showState(state: State, { layers, wind }: Weather): void {
  const cover = 1 - layers.reduce((clear, layer) => clear * (1 - (layer.cover ?? 0)), 1);
  const followed: Partial<State> = { cover, wind: wind.speed, from: wind.from };
  for (const key of SLIDER_KEYS) {
    const value = state[key] ?? followed[key] ?? 0;
    const text = SLIDERS[key](value);
    if (input(key).ariaValueText !== text || state[key] !== undefined) input(key).valueAsNumber = value;
    input(key).ariaValueText = text;
    say(`${key}-value`, text);
  }
  for (const key of FLAGS) input(key).checked = state[key];
  for (const name of PRESETS) input(name).checked = name === state.preset && !state.metar && state.cover === undefined;
  input(state.method).checked = true;
  say('method-note', METHOD_NOTES[state.method]);
}

export function showMetarFault(fault: string): void {
  say('metar-error', fault);
  input('metar').ariaInvalid = String(fault !== '');
}
