// The shaders have most of their functions in common. This names each declaration by its content and keeps it once, in
// a tenth of the room. It reads WGSL as Tint lays it out. src/webgpu/wgsl.ts puts a shader together again.

const NAME = /^(?:@\w+(?:\([^)]*\))?\s+)*(?:fn|struct|alias|const|var(?:<[^>]*>)?) (\w+)/;
const LOCAL = /(?:\b(?:let|var) |[(,] ?|\) )(\w+) [:=] /g;
/** Not a member, an attribute or the name of a built-in value. */
const WORD = /(?<![\w.@]|@builtin\()[A-Za-z_]\w*/g;

/** The shortest decimal that is the same float. */
function shortFloat(literal) {
  const float = Math.fround(parseFloat(literal));
  let digits = 1;
  while (Math.fround(float.toPrecision(digits)) !== float) digits++;
  return `${Number(float.toPrecision(digits))}f`;
}

const minified = (text) =>
  text
    .replace(/\blet (\w+) : [^=]+=/g, 'let $1 =')
    .replace(/\b(vec\d|mat\dx\d)<([fiu])32>/g, '$1$2')
    .replace(/(?<![\w.])\d+\.\d+f\b/g, shortFloat)
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,:*/+]) ?/g, (_, sign) => (sign === '/' ? ' / ' : sign))
    .replace(/(?<!>) = /g, '=');

export class Declarations {
  /** Number i is named `g<i>`. */
  texts = [];
  #numbers = new Map();

  /** Takes in all that a module's entry point uses, and gives the number of that. */
  add(wgsl) {
    const pieces = wgsl.replace(/\/\*.*?\*\//g, '').split(/\n\n+(?=\S)/);
    const byName = new Map(pieces.map((piece) => [NAME.exec(piece)?.[1], piece.trim()]));
    if (byName.has(undefined)) throw new Error(`cannot read this WGSL: ${byName.get(undefined)}`);
    const numbers = new Map();

    const numberOf = (name) => {
      if (numbers.has(name)) return numbers.get(name);
      const text = byName.get(name);
      const isStruct = text.startsWith('struct');
      const locals = isStruct ? [] : [...new Set([...text.matchAll(LOCAL)].map((match) => match[1]))];
      const renamed = text.replace(WORD, (word, at) => {
        if (isStruct && text.startsWith(' :', at + word.length)) return word;
        if (word === name) return '$';
        if (locals.includes(word)) return `l${locals.indexOf(word)}`;
        return byName.has(word) ? `g${numberOf(word)}` : word;
      });
      // Two variables of one type are still two.
      return numbers.set(name, this.#keep(renamed, text.startsWith('var<private>') ? name : '')).get(name);
    };
    return numberOf('main');
  }

  #keep(text, identity) {
    const key = identity + text;
    if (!this.#numbers.has(key)) {
      this.#numbers.set(key, this.texts.length);
      this.texts.push(minified(text).replace('$', `g${this.texts.length}`));
    }
    return this.#numbers.get(key);
  }
}
