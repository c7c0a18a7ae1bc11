// node join-full-set.js ASSETS OUT: the package's clouds.billow, as src/full-set.ts describes it.
import { readFileSync, writeFileSync } from 'node:fs';

const [assets, output] = process.argv.slice(2);
const patterns = ['noise', 'lumps', 'cells', 'fibres'].map((name) => readFileSync(`${assets}/patterns/${name}.jpg`));
const sizes = Buffer.alloc(4 * patterns.length);
patterns.forEach(({ length }, i) => sizes.writeUInt32LE(length, 4 * i));
const sprites = readFileSync(`${assets}/clouds.billow`);
writeFileSync(output, Buffer.concat([sprites, ...patterns, sizes, Buffer.from('BLWP')]));
