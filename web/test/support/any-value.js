// Puts every kind of wrong value in every place of a call. It runs in Node.js and in the browser.

const WRONG_VALUES = [NaN, Infinity, -Infinity, null, undefined, 1e300, -1e300, -1, '1', 'a\0b', true, {}, []];
WRONG_VALUES.push({ unheardOf: 1 }, new Array(2 ** 31), new Date(NaN), new Map(), () => 1, Symbol('wrong'), 1n);

const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;

function* pathsIn(value, path = []) {
  if (path.length) yield path;
  if (isPlain(value)) for (const key of Object.keys(value)) yield* pathsIn(value[key], [...path, key]);
}

function replaced(value, [key, ...rest], wrong) {
  if (key === undefined) return wrong;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: replaced(value[key], rest, wrong) });
}

/** Leaving something out, or a negative number, may well be right; so may a huge angle, or a flag that is true. */
function mayBeRight(wrong, right, path) {
  if (wrong === undefined || (wrong === true && typeof right === 'boolean')) return true;
  if (typeof right === 'number') {
    return wrong === -1 || (Math.abs(typeof wrong === 'number' && wrong) === 1e300 && path.includes('azimuth'));
  }
  const isEmpty = isPlain(wrong) && !wrong.length && Object.keys(wrong).length === 0;
  return isEmpty && Array.isArray(wrong) === Array.isArray(right) && isPlain(right);
}

/**
 * `calls` are pairs of a function and arguments that are right for it. Returns the number of refusals, and the faults:
 * a wrong value that was taken, a refusal that is not ours, or one after which `snapshot` is not as it was.
 */
export async function tryAnyValue(calls, snapshot) {
  const faults = [];
  let refusals = 0;
  for (const [call, values] of calls) {
    await call(...values);
    let before = snapshot();
    for (const path of pathsIn(values)) {
      const right = path.reduce((value, key) => value[key], values);
      for (const [index, wrong] of WRONG_VALUES.entries()) {
        const where = `${call} at ${path.join('.')} with wrong value ${index}`;
        try {
          await call(...replaced(values, path, wrong));
          if (!mayBeRight(wrong, right, path)) faults.push(`taken: ${where}`);
          before = snapshot();
        } catch (error) {
          refusals++;
          const isOurs = error.name === 'BillowError' && error.code === 'bad-input' && error.message.length > 15;
          if (!isOurs) faults.push(`${error}: ${where}`);
          if (snapshot() !== before) faults.push(`changed the sky: ${where}`);
        }
      }
    }
  }
  return { refusals, faults };
}

/** The methods of an object that still answer, though it has been disposed of. */
export function methodsThatAnswer(object, calls) {
  const answering = [];
  for (const [name, values] of Object.entries(calls)) {
    try {
      object[name](...values);
      answering.push(name);
    } catch (error) {
      if (!/disposed of/.test(error.message)) answering.push(`${name}: ${error}`);
    }
  }
  return answering;
}
