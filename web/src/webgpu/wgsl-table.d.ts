// The build writes this module, with wgsl/translate.js.

/** Number i is named `g<i>`. */
export const DECLARATIONS: string[];
/** By a shader's name, the declarations that are its vertex and its fragment stage. */
export const ENTRY_POINTS: Record<string, [number, number]>;
