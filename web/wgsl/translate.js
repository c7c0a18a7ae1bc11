// node translate.js SPIRV_FOLDER MODULE: turns the shaders into WGSL, as the module that src/webgpu/wgsl-table.d.ts
// describes. The translator is Tint, in the build for WebAssembly that comes with Babylon.js.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Declarations } from './share-declarations.js';
import { splitSamplers } from './split-samplers.js';

const TINT = fileURLToPath(new URL('../node_modules/@babylonjs/core/assets/twgsl/', import.meta.url));
/** Functions that take a sampler are inlined, which needs them to return in one place. The rest only shortens. */
const PASSES = [
  '--remove-duplicates', // inlining confuses two structs that have the same members
  '--eliminate-dead-functions',
  '--eliminate-dead-branches',
  '--merge-return',
  '--inline-entry-points-opaque',
  '--eliminate-dead-functions',
  '--eliminate-local-single-block',
];

/** Tint only prints its errors, and then returns the shader before. */
const complaints = [];

/** It is a CommonJS script in a package of ES modules, and would try to `fetch` its file. */
async function loadTint() {
  const module = {};
  const complain = (text) => complaints.push(text);
  const source = readFileSync(`${TINT}twgsl.js`);
  const script = new Function('module', 'exports', 'require', '__dirname', 'console', 'fetch', source);
  script(module, {}, createRequire(import.meta.url), TINT, { log: complain, warn: complain, error: complain });
  return module.exports(`${TINT}twgsl.wasm`);
}

const [folder, output] = process.argv.slice(2);
const tint = await loadTint();
// Its handler would print its whole script before any error of ours.
process.removeAllListeners('uncaughtException').removeAllListeners('unhandledRejection');
const declarations = new Declarations();

/** By their SPIR-V, as many shaders have a stage in common. */
const translated = new Map();

function entryPointOf(file) {
  const spirv = readFileSync(`${folder}/${file}`, 'latin1');
  if (!translated.has(spirv)) translated.set(spirv, translate(file));
  return translated.get(spirv);
}

function translate(file) {
  const spirv = new Uint8Array(execFileSync('spirv-opt', [...PASSES, `${folder}/${file}`, '-o', '-']));
  const wgsl = tint.convertSpirV2WGSL(splitSamplers(new Uint32Array(spirv.buffer)));
  if (complaints.length || !wgsl.includes('main_1(')) {
    throw new Error(`${file} cannot be put into WGSL:\n${complaints.join('\n') || wgsl.slice(0, 1000)}`);
  }
  return declarations.add(wgsl);
}

const names = readdirSync(folder).flatMap((file) => /^(\w+)\.vert\.spv$/.exec(file)?.[1] ?? []);
const shaders = names.map((name) => [name, ['vert', 'frag'].map((stage) => entryPointOf(`${name}.${stage}.spv`))]);
writeFileSync(
  output,
  `export const DECLARATIONS = ${JSON.stringify(declarations.texts)};
export const ENTRY_POINTS = ${JSON.stringify(Object.fromEntries(shaders))};\n`,
);
