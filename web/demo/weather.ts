// From the page's state to the sky's.
import { BillowError, type Sky, type WeatherOptions } from 'billow/three';
import type { State } from './state.js';

/** Seconds of the visitor's time. */
const CHANGE_SECONDS = 4;
/** A day in late August, at 46 degrees north, with a full moon. */
const MIDNIGHT = Date.UTC(2026, 7, 27);
const LATITUDE = 46;

function weatherOf({ preset, metar, cover, wind, from }: State): WeatherOptions {
  return { ...(metar ? { metar } : { preset }), cover, wind: { speed: wind, from } };
}

export function setHour(sky: Sky, { hour }: State): void {
  sky.setCalendar({ date: new Date(MIDNIGHT + hour * 3600e3), latitude: LATITUDE, longitude: 0, rate: 0 });
}

/** A paused sky would never finish a change, so it jumps. */
export function changeWeather(sky: Sky, state: State): void {
  const isMoving = state.pace > 0 && state.method === 'billboards';
  if (isMoving) sky.changeWeather(weatherOf(state), CHANGE_SECONDS * state.pace);
  else sky.jumpWeather(weatherOf(state));
  state.saved = isMoving ? btoa(String.fromCharCode(...sky.save())) : '';
}

/** Brings the sky to a state from a link. Returns what is wrong with its report, which it then leaves out. */
export function restore(sky: Sky, state: State): string {
  let fault = '';
  try {
    sky.jumpWeather(weatherOf(state));
  } catch (error) {
    if (!(error instanceof BillowError)) throw error;
    fault = error.message;
    state.metar = '';
    sky.jumpWeather(weatherOf(state));
  }
  try {
    if (state.saved) sky.load(Uint8Array.from(atob(state.saved), (letter) => letter.charCodeAt(0)));
  } catch {
    // A link that was cut short still has its weather, though not its history.
    state.saved = '';
  }
  sky.setSeed(state.seed);
  setHour(sky, state);
  return fault;
}
