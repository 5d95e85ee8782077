/** The compiled library. The build writes wasm.js with the module inside, so no bundler has a file to find. */
export function moduleBytes(): Uint8Array<ArrayBuffer>;
