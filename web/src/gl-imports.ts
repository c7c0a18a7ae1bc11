// OpenGL ES 3.0 on WebGL 2, as far as wasm/gl_imports.c lists it. Emscripten's own layer cannot name the objects that a
// JavaScript host has bound, so with it the renderer could not put that host's state back.
import type { GlSession } from './gl-session.js';
import type { Heap } from './heap.js';

type Import = (...numbers: number[]) => unknown;

const NUM_EXTENSIONS = 0x821d;

export interface GlImports {
  functions: Record<string, Import>;
  /** Directs the functions to a context. */
  use(session: GlSession): void;
}

export function makeGlImports(heap: Heap): GlImports {
  let session: GlSession;
  let gl: WebGL2RenderingContext;
  // WebGL cannot say whether another draw buffer blends, so that could not be put back. We set the first one's alone.
  let indexed: OES_draw_buffers_indexed | null;

  const find = (name: number) => session.find(name);
  const existing = (name: number) => session.find(name) as object;
  const words = (pointer: number, count: number) => heap.u32.subarray(pointer >>> 2, (pointer >>> 2) + count);
  const generate =
    (create: () => object | null): Import =>
    (count, names) => {
      for (let i = 0; i < count; i++) words(names, count)[i] = session.keep(create());
    };
  const remove =
    (destroy: (object: object | null) => void): Import =>
    (count, names) => {
      for (const name of words(names, count)) destroy(session.drop(name));
    };
  // Of the types that we upload, only whole words need a view of their own.
  const pixels = (type: GLenum, pointer: number): [ArrayBufferView, number] =>
    type === gl.UNSIGNED_INT_5_9_9_9_REV ? [heap.u32, pointer >>> 2] : [heap.u8, pointer];

  const functions: Record<string, Import> = {
    // State
    Enable: (name) => (indexed && name === gl.BLEND ? indexed.enableiOES(name, 0) : gl.enable(name)),
    Disable: (name) => (indexed && name === gl.BLEND ? indexed.disableiOES(name, 0) : gl.disable(name)),
    IsEnabled: (name) => gl.isEnabled(name),
    GetBooleanv: (name, out) => heap.u8.set(session.query(name), out),
    GetFloatv: (name, out) => heap.f32.set(session.query(name), out >>> 2),
    GetIntegerv: (name, out) => heap.i32.set(name === NUM_EXTENSIONS ? [0] : session.query(name), out >>> 2),
    GetInteger64i_v: (name, index, out) => {
      const value: unknown = gl.getIndexedParameter(name, index);
      const number = typeof value === 'object' ? session.borrow(value) : Number(value);
      heap.u32.set([number % 2 ** 32, Math.floor(number / 2 ** 32)], out >>> 2);
    },
    GetError: () => gl.getError(),
    BlendEquationSeparate: (colour, alpha) =>
      indexed ? indexed.blendEquationSeparateiOES(0, colour, alpha) : gl.blendEquationSeparate(colour, alpha),
    BlendFunc: (source, target) => (indexed ? indexed.blendFunciOES(0, source, target) : gl.blendFunc(source, target)),
    BlendFuncSeparate: (a, b, c, d) =>
      indexed ? indexed.blendFuncSeparateiOES(0, a, b, c, d) : gl.blendFuncSeparate(a, b, c, d),
    ColorMask: (r, g, b, a) =>
      indexed ? indexed.colorMaskiOES(0, !!r, !!g, !!b, !!a) : gl.colorMask(!!r, !!g, !!b, !!a),
    DepthFunc: (test) => gl.depthFunc(test),
    DepthMask: (on) => gl.depthMask(!!on),
    DepthRangef: (near, far) => gl.depthRange(near, far),
    PixelStorei: (name, value) => gl.pixelStorei(name, value),
    StencilMask: (mask) => gl.stencilMask(mask),
    StencilMaskSeparate: (face, mask) => gl.stencilMaskSeparate(face, mask),
    Viewport: (x, y, width, height) => gl.viewport(x, y, width, height),

    // Buffers and vertices
    GenBuffers: generate(() => gl.createBuffer()),
    DeleteBuffers: remove((buffer) => gl.deleteBuffer(buffer)),
    BindBuffer: (target, name) => gl.bindBuffer(target, find(name)),
    BindBufferBase: (target, index, name) => gl.bindBufferBase(target, index, find(name)),
    BindBufferRange: (target, index, name, start, size) => gl.bindBufferRange(target, index, find(name), start, size),
    BufferData: (target, size, data, usage) => gl.bufferData(target, heap.u8.subarray(data, data + size), usage),
    GenVertexArrays: generate(() => gl.createVertexArray()),
    DeleteVertexArrays: remove((array) => gl.deleteVertexArray(array)),
    BindVertexArray: (name) => gl.bindVertexArray(find(name)),
    EnableVertexAttribArray: (index) => gl.enableVertexAttribArray(index),
    VertexAttribPointer: (index, size, type, normalised, stride, offset) =>
      gl.vertexAttribPointer(index, size, type, !!normalised, stride, offset),
    DrawArraysInstanced: (mode, first, count, instances) => gl.drawArraysInstanced(mode, first, count, instances),
    DrawElements: (mode, count, type, offset) => gl.drawElements(mode, count, type, offset),

    // Textures
    GenTextures: generate(() => gl.createTexture()),
    DeleteTextures: remove((texture) => gl.deleteTexture(texture)),
    IsTexture: (name) => gl.isTexture(find(name)),
    ActiveTexture: (unit) => gl.activeTexture(unit),
    BindTexture: (target, name) => gl.bindTexture(target, find(name)),
    TexParameteri: (target, name, value) => gl.texParameteri(target, name, value),
    TexImage2D: (target, level, internal, width, height, border, format, type) =>
      gl.texImage2D(target, level, internal, width, height, border, format, type, null),
    TexSubImage2D: (target, level, x, y, width, height, format, type, data) =>
      gl.texSubImage2D(target, level, x, y, width, height, format, type, ...pixels(type, data)),
    GenSamplers: generate(() => gl.createSampler()),
    DeleteSamplers: remove((sampler) => gl.deleteSampler(sampler)),
    BindSampler: (unit, name) => gl.bindSampler(unit, find(name)),
    SamplerParameteri: (sampler, name, value) => gl.samplerParameteri(existing(sampler), name, value),

    // Framebuffers
    GenFramebuffers: generate(() => gl.createFramebuffer()),
    DeleteFramebuffers: remove((framebuffer) => gl.deleteFramebuffer(framebuffer)),
    BindFramebuffer: (target, name) => {
      session.drawsIntoOwnFramebuffer = session.owns(name);
      gl.bindFramebuffer(target, find(name));
    },
    CheckFramebufferStatus: (target) =>
      session.knownState && !session.drawsIntoOwnFramebuffer
        ? gl.FRAMEBUFFER_COMPLETE
        : gl.checkFramebufferStatus(target),
    FramebufferTexture2D: (target, attachment, kind, name, level) =>
      gl.framebufferTexture2D(target, attachment, kind, find(name), level),
    ClearBufferfv: (buffer, index, value) => gl.clearBufferfv(buffer, index, heap.f32, value >>> 2),
    DrawBuffers: (count, buffers) => gl.drawBuffers([...words(buffers, count)]),

    // Programs
    CreateShader: (stage) => session.keep(gl.createShader(stage)),
    DeleteShader: (name) => gl.deleteShader(session.drop(name)),
    ShaderSource: (name, count, pointers) => {
      const parts = Array.from(words(pointers, count), (pointer) => heap.readText(pointer));
      gl.shaderSource(existing(name), parts.join(''));
    },
    CompileShader: (name) => gl.compileShader(existing(name)),
    GetShaderInfoLog: (name, capacity, _length, out) =>
      heap.writeText(gl.getShaderInfoLog(existing(name)) ?? '', out, capacity),
    CreateProgram: () => session.keep(gl.createProgram()),
    DeleteProgram: (name) => gl.deleteProgram(session.drop(name)),
    AttachShader: (program, shader) => gl.attachShader(existing(program), existing(shader)),
    LinkProgram: (name) => gl.linkProgram(existing(name)),
    GetProgramiv: (program, name, out) => {
      heap.i32[out >>> 2] = Number(gl.getProgramParameter(existing(program), name));
    },
    GetProgramInfoLog: (name, capacity, _length, out) =>
      heap.writeText(gl.getProgramInfoLog(existing(name)) ?? '', out, capacity),
    UseProgram: (name) => gl.useProgram(find(name)),
    GetUniformLocation: (program, name) =>
      session.keep(gl.getUniformLocation(existing(program), heap.readText(name))) || -1,
    Uniform1i: (place, value) => gl.uniform1i(find(place), value),
    GetUniformBlockIndex: (program, name) => gl.getUniformBlockIndex(existing(program), heap.readText(name)),
    UniformBlockBinding: (program, block, binding) => gl.uniformBlockBinding(existing(program), block, binding),
  };

  return {
    functions,
    use(chosen) {
      session = chosen;
      gl = chosen.gl;
      indexed = gl.getExtension('OES_draw_buffers_indexed') as typeof indexed;
    },
  };
}
