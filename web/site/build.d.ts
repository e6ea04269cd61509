// `web/build` writes `build.js`.

/** The size of the editor's module as it is shipped. */
export const editorBytes: number;
