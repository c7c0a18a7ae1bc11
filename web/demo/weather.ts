// From the page's state to the sky's.
import { BillowError, type Sky, type Weather, type Wind } from 'billow/three';
import { totalCover, withCover } from './cover.js';
import type { State } from './state.js';

/** The weather that the state stands for. */
export interface Outlook {
  weather: Weather;
  cover: number;
}

/** Seconds of the visitor's time. */
const CHANGE_SECONDS = 4;
/** Seconds of the sky's time, well past the fades that follow even a sudden change. */
const SETTLING_SECONDS = 10;
const FASTEST_WIND = 200;
/** A day in late August, at 46 degrees north, with a full moon. */
const MIDNIGHT = Date.UTC(2026, 7, 27);
const LATITUDE = 46;

/** A layer's own wind turns and strengthens with the weather's. */
function withWind(weather: Weather, { from = weather.wind.from, wind: speed = weather.wind.speed }: State): Weather {
  const before = weather.wind;
  const follow = (own: Wind) => ({
    from: (own.from + from - before.from + 360) % 360,
    speed: Math.min(before.speed ? (own.speed * speed) / before.speed : own.speed + speed, FASTEST_WIND),
  });
  const layers = weather.layers.map((layer) => (layer.wind ? { ...layer, wind: follow(layer.wind) } : layer));
  return { ...weather, wind: { from, speed }, layers };
}

/** Throws if the state's report is at fault. */
export function outlookOf(sky: Sky, state: State): Outlook {
  const { preset, metar, cover } = state;
  const given = sky.resolveWeather(metar ? { metar } : { preset });
  const layers = cover === undefined ? given.layers : withCover(sky, given.layers, cover);
  return { weather: withWind({ ...given, layers }, state), cover: cover ?? totalCover(sky, layers) };
}

export function setHour(sky: Sky, { hour }: State): void {
  sky.setCalendar({ date: new Date(MIDNIGHT + hour * 3600e3), latitude: LATITUDE, longitude: 0, rate: 0 });
}

/** Brings a weather about, or what is left of it, in the same few seconds whatever the pace. */
export function steerTo(sky: Sky, state: State, weather: Weather): void {
  const pace = state.method === 'billboards' ? state.pace : 0;
  sky.update(state.time);
  sky.changeWeather(weather, CHANGE_SECONDS * pace);
  if (!pace) {
    // A jump would lay the clouds out anew. A sky forgets what came before its latest change, so one that is made
    // after the fades holds for now too, and the clouds stay where the old wind has brought them.
    sky.update(state.time + SETTLING_SECONDS);
    sky.changeWeather(weather, 0);
  }
  state.saved = btoa(String.fromCharCode(...sky.save()));
}

/** Brings the sky to a state from a link. `fault` is what is wrong with its report, which it then leaves out. */
export function restore(sky: Sky, state: State): Outlook & { fault: string } {
  let outlook;
  try {
    outlook = outlookOf(sky, state);
  } catch (error) {
    if (!(error instanceof BillowError && state.metar)) throw error;
    state.metar = '';
    return { ...restore(sky, state), fault: error.message };
  }
  sky.jumpWeather(outlook.weather);
  try {
    if (state.saved) sky.load(Uint8Array.from(atob(state.saved), (letter) => letter.charCodeAt(0)));
  } catch {
    // A link that was cut short still has its weather, though not its history.
    state.saved = '';
  }
  sky.setSeed(state.seed);
  setHour(sky, state);
  if (state.saved) steerTo(sky, state, outlook.weather);
  return { ...outlook, fault: '' };
}
