// The controls: they show the state, and ask for changes to it.
import { PRESETS, type Layer } from 'billow/three';
import { element, input, say } from './elements.js';
import { FLAGS, METHODS, NO_OVERRIDES, type Method, type State } from './state.js';
import type { Outlook } from './weather.js';

const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];

const METHOD_NOTES: Record<Method, string> = {
  box: 'A photograph on the faces of a box. It is the cheapest, and its clouds stand still.',
  dome: 'A photograph on a hemisphere. Its clouds lie on one surface, and never change.',
  billboards:
    'Each heap of cloud is a picture of its own, and each deck or veil a sheet. They drift, change and take the light.',
};

const twoDigits = (value: number) => String(value).padStart(2, '0');
const clock = (minutes: number) => `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
const rounded = (value: number) => Math.round(value).toLocaleString('en');

const SLIDERS = {
  cover: (share: number) => `${Math.round(100 * share)}%`,
  hour: (hour: number) => clock(Math.round(60 * hour)),
  wind: (speed: number) => `${Math.round(speed)} m/s`,
  from: (azimuth: number) => COMPASS[Math.round(azimuth / 45) % COMPASS.length],
  pace: (pace: number) => (pace ? `${pace}×` : 'paused'),
};
const SLIDER_KEYS = Object.keys(SLIDERS) as (keyof typeof SLIDERS)[];

export function addChoices<Name extends string>(
  id: string,
  names: readonly Name[],
  choose: (name: Name) => void,
): void {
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
  // A narrow window has room for one panel at a time.
  const panels = [...document.querySelectorAll('details')];
  for (const opened of panels) {
    opened.addEventListener('toggle', () => {
      if (opened.open && matchMedia('(max-width: 900px)').matches)
        for (const each of panels) each.open = each === opened;
    });
  }
}

function describe({ type, count, cover = 0, base }: Layer): string[] {
  const amount = count === undefined ? `${Math.max(Math.round(100 * cover), 1)}%` : rounded(count);
  return (count ?? cover) ? [`${amount} ${type} at ${rounded(base)}\u00a0m`] : [];
}

/** A slider that the visitor has not moved shows what the preset or the report has. */
export function showState(state: State, { weather: { layers, wind }, cover }: Outlook): void {
  const values = { ...state, cover, wind: wind.speed, from: wind.from };
  for (const key of SLIDER_KEYS) {
    const text = key === 'from' && !wind.speed ? 'calm' : SLIDERS[key](values[key]);
    Object.assign(input(key), { valueAsNumber: values[key], ariaValueText: text });
    say(`${key}-value`, text);
  }
  const described = layers.flatMap(describe);
  say('layers', described.join(', ') || 'No clouds');
  for (const key of FLAGS) input(key).checked = state[key];
  for (const name of PRESETS) input(name).checked = name === state.preset && !state.metar && state.cover === undefined;
  input(state.method).checked = true;
  say('method-note', METHOD_NOTES[state.method]);

  const isStill = state.method !== 'billboards';
  input('pace').disabled = input('wind').disabled = isStill;
  input('from').disabled = isStill || !wind.speed;
  input('reseed').disabled = !described.length;
}

/** Of the latest frame. Decks and veils have no billboards, and so no outlines. */
export function showFigures(billboards: number, framesPerSecond?: number): void {
  const figures = billboards ? [`${rounded(billboards)} billboard${billboards > 1 ? 's' : ''}`] : [];
  if (framesPerSecond !== undefined) figures.push(`${rounded(framesPerSecond)} frames a second`);
  say('figures', figures.join(', '));
  input('outlines').disabled = !billboards;
}

/** The field holds a report only while the sky is as it says. After that it is the example, for Show to bring back. */
export function showReport({ metar, cover, wind, from }: State): void {
  const isInForce = [cover, wind, from].every((override) => override === undefined);
  showMetarFault('', isInForce ? metar : '');
  if (metar) input('metar').placeholder = metar;
}

export function showMetarFault(fault: string, report = input('metar').value): void {
  say('metar-error', fault);
  Object.assign(input('metar'), { value: report, ariaInvalid: String(fault !== '') });
}
