// WGSL has no combined samplers. This turns each in a SPIR-V module into a texture and a sampler, at twice its binding
// and at the next. No function may take one as a parameter. The numbers are from the SPIR-V specification, section 3.
const HEADER_WORDS = 5;
const BOUND_WORD = 3;
const [TYPE_SAMPLER, TYPE_SAMPLED_IMAGE, TYPE_POINTER, VARIABLE, LOAD, DECORATE] = [26, 27, 32, 59, 61, 71];
const [SAMPLED_IMAGE, FIRST_IMAGE_USE, LAST_IMAGE_USE] = [86, 87, 107];
const [UNIFORM_CONSTANT, BINDING] = [0, 33];

/** Each is its opcode and then its operands. */
function decode(words) {
  const instructions = [];
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    instructions.push([words[at] & 0xffff, ...words.subarray(at + 1, at + (words[at] >>> 16))]);
  }
  return instructions;
}

const encode = ([opcode, ...operands]) => [((operands.length + 1) << 16) | opcode, ...operands];
const replaced = (words, place, value) => words.map((word, i) => (i === place ? value : word));

export function splitSamplers(words) {
  const instructions = decode(words);
  const all = (wanted) => instructions.filter(([opcode]) => opcode === wanted);
  let bound = words[BOUND_WORD];
  const [samplerType, samplerPointer] = [bound++, bound++];
  const imageTypes = new Map(all(TYPE_SAMPLED_IMAGE).map(([, id, image]) => [id, image]));
  const pointees = new Map(all(TYPE_POINTER).map(([, id, , type]) => [id, type]));
  const combined = all(VARIABLE).filter(([, pointer]) => imageTypes.has(pointees.get(pointer)));
  const samplers = new Map(combined.map(([, , id]) => [id, bound++]));
  const loads = new Map(all(LOAD).flatMap(([, type, id, from]) => (samplers.has(from) ? [[id, [type, from]]] : [])));
  let declarations = [
    [TYPE_SAMPLER, samplerType],
    [TYPE_POINTER, samplerPointer, UNIFORM_CONSTANT, samplerType],
  ];

  function rewrite(instruction) {
    const [opcode, first, second, third] = instruction;
    if (opcode === DECORATE && samplers.has(first)) {
      const values = second === BINDING ? [2 * third, 2 * third + 1] : [third, third];
      return [first, samplers.get(first)].map((id, i) => [DECORATE, id, second, values[i]]);
    }
    if (opcode === TYPE_POINTER && imageTypes.has(third)) return [replaced(instruction, 3, imageTypes.get(third))];
    if (opcode === VARIABLE && samplers.has(second)) {
      const added = [...declarations, [VARIABLE, samplerPointer, samplers.get(second), UNIFORM_CONSTANT]];
      declarations = [];
      return [instruction, ...added];
    }
    if (opcode === LOAD && loads.has(second)) return [];
    if (opcode < FIRST_IMAGE_USE || opcode > LAST_IMAGE_USE || !loads.has(third)) return [instruction];
    // They must be joined in the very block that uses them.
    const [type, texture] = loads.get(third);
    const [image, sampler, joined] = [bound++, bound++, bound++];
    return [
      [LOAD, imageTypes.get(type), image, texture],
      [LOAD, samplerType, sampler, samplers.get(texture)],
      [SAMPLED_IMAGE, type, joined, image, sampler],
      replaced(instruction, 3, joined),
    ];
  }

  const body = instructions.flatMap(rewrite).flatMap(encode);
  return new Uint32Array([...replaced(words.subarray(0, HEADER_WORDS), BOUND_WORD, bound), ...body]);
}
