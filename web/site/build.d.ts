// `web/build` writes `build.js`.

/** The bytes of each module as it is shipped, by the name of its program. */
export const packedSizes: Record<string, number>;
