// The controls for art direction, which come from the library's list.
import { BillowError, STYLES, type Look, type LookControl, type Sky, type WholeLook } from 'billow/three';
import { Color } from 'three';
import { connectBodyPictures } from './body-pictures.js';
import { element, input } from './elements.js';
import { addChoices } from './panel.js';
import type { State } from './state.js';

type Value = WholeLook[keyof WholeLook];
type Fields = { azimuth: number; elevation: number };

/** One line of the panel: a control, or a part of one. */
interface Line {
  label: string;
  attributes: { type: string; min?: string; max?: string };
  /** Puts a value in the field, and returns it in words. */
  show(field: HTMLInputElement, value: Value): string;
  read(field: HTMLInputElement, before: Value): unknown;
}

const SLIDER_STEPS = 200;
/** A slider by ratios whose range starts at 0 spans this many, and has 0 at its very end. */
const WIDEST_RATIO = 1e5;

/** A slider from 0 to this or more gives most of its length to its small values. */
const LONG_RANGE = 16;

const short = (value: number) => Number(value.toPrecision(3));
const wordsOf = (key: string) => key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
const isOff = (value: Value) => Object.values(typeof value === 'object' ? value : [value]).every((part) => !part);

function slider(label: string, minimum: number, maximum: number, logarithmic = false, power = 1): Line {
  const least = minimum || maximum / WIDEST_RATIO;
  const valueAt = (share: number) =>
    logarithmic && share ? least * (maximum / least) ** share : minimum + share ** power * (maximum - minimum);
  const shareOf = (value: number) =>
    logarithmic && value
      ? Math.log(value / least) / Math.log(maximum / least)
      : ((value - minimum) / (maximum - minimum)) ** (1 / power);
  return {
    label,
    attributes: { type: 'range', min: '0', max: String(SLIDER_STEPS) },
    show(field, value) {
      field.valueAsNumber = SLIDER_STEPS * shareOf(value as number);
      return String(short(value as number));
    },
    read: (field) => Math.min(Math.max(short(valueAt(field.valueAsNumber / SLIDER_STEPS)), minimum), maximum),
  };
}

/** A line for the part of a value that `get` takes out of it and `put` puts back. */
function partOf<Whole>(line: Line, get: (whole: Whole) => number, put: (whole: Whole, part: number) => Whole): Line {
  return {
    ...line,
    show: (field, value) => line.show(field, get(value as Whole)),
    read: (field, before) => put(before as Whole, line.read(field, before) as number),
  };
}

function picker(label: string): Line {
  return {
    label,
    attributes: { type: 'color' },
    show(field, value) {
      field.value = `#${new Color().fromArray(value as number[]).getHexString()}`;
      return '';
    },
    read: (field) => new Color(field.value).toArray().map(short),
  };
}

/** For a colour that may pass 1: a picker gives the hue, and a slider the strength. */
function brightColourLines(label: string, maximum: number): Line[] {
  const peak = (colour: number[]) => Math.max(...colour);
  const withPeak = (colour: number[], wanted: number) =>
    colour.map((part) => Math.min(short(peak(colour) ? (part * wanted) / peak(colour) : wanted), maximum));
  const plain = picker(label);
  const hue: Line = {
    ...plain,
    show: (field, value) => plain.show(field, withPeak(value as number[], 1) as Value),
    read: (field, before) => withPeak(plain.read(field, before) as number[], peak(before as number[]) || 1),
  };
  return [hue, partOf(slider('\u2003Strength', 0, maximum, false, 2), peak, withPeak)];
}

function linesOf({ key, kind, minimum, maximum, logarithmic }: LookControl): Line[] {
  const label = wordsOf(key);
  const bearingLine = (part: keyof Fields, least: number, most: number) =>
    partOf<Fields>(
      slider(`${label} ${part}`, least, most),
      (bearing) => bearing[part],
      (bearing, value) => ({ ...bearing, [part]: value }),
    );
  if (kind === 'number')
    return [slider(label, minimum, maximum, logarithmic, !minimum && maximum >= LONG_RANGE ? 3 : 1)];
  if (kind === 'color') return maximum > 1 ? brightColourLines(label, maximum) : [picker(label)];
  if (kind === 'bearing') return [bearingLine('azimuth', 0, 360), bearingLine('elevation', minimum, maximum)];
  const show = (field: HTMLInputElement, value: Value) => {
    field.checked = value as boolean;
    return value ? 'on' : 'off';
  };
  return [{ label, attributes: { type: 'checkbox' }, show, read: (field) => field.checked }];
}

let defaults: WholeLook;
let refreshers: ((look: WholeLook) => void)[] = [];

const adjustments = ({ look }: State) => JSON.parse(look || '{}') as Look;

export function connectLookPanel(sky: Sky, state: State, change: (changes: Partial<State>) => void): void {
  defaults = sky.look();
  connectBodyPictures(sky, () => change({}));
  addChoices('styles', STYLES, (style) => change({ style, look: '' }));
  // These have their places elsewhere on the page.
  const controls = sky.lookControls().filter(({ key }) => key !== 'asPhotographed' && key !== 'reachable');
  const [menu, lines] = [element('look-group') as HTMLSelectElement, element('look-controls')];
  for (const group of new Set(controls.map((control) => control.group))) {
    menu.add(new Option(group[0].toUpperCase() + group.slice(1), group));
  }

  const addLine = ({ key, description, zeroIsOff }: LookControl, line: Line, index: number) => {
    const id = `look-${key}-${index}`;
    const label = Object.assign(document.createElement('label'), { htmlFor: id, title: description });
    const field = Object.assign(document.createElement('input'), { id }, line.attributes);
    const words = document.createElement('span');
    label.textContent = line.label;
    lines.append(label, field, words);
    field.addEventListener('input', () => {
      change({ look: JSON.stringify({ ...adjustments(state), [key]: line.read(field, sky.look()[key]) }) });
    });
    return (look: WholeLook) => {
      const shown = line.show(field, look[key]);
      words.textContent = field.ariaValueText = zeroIsOff && isOff(look[key]) ? 'off' : shown;
    };
  };
  menu.addEventListener('change', () => {
    lines.replaceChildren();
    lines.hidden = !menu.value;
    element('body-pictures').hidden = menu.value !== controls.find(({ key }) => key === 'moonSize')?.group;
    refreshers = controls
      .filter(({ group }) => group === menu.value)
      .flatMap((control) => linesOf(control).map((line, index) => addLine(control, line, index)));
    for (const refresh of refreshers) refresh(sky.look());
  });
}

/** Brings the sky and the panel to the state's look. Adjustments from a link that cannot be read are dropped. */
export function showLook(sky: Sky, state: State): void {
  const plain = { ...defaults, asPhotographed: state.photographed, reachable: state.flying };
  sky.setLook(plain);
  sky.setLook({ style: state.style });
  try {
    sky.setLook(adjustments(state));
  } catch (error) {
    if (!(error instanceof BillowError || error instanceof SyntaxError)) throw error;
    state.look = '';
  }
  input(state.style).checked = true;
  const look = sky.look();
  for (const refresh of refreshers) refresh(look);
}
