// Assembles the npm package in build/three/package, from tsc's output there and the WebAssembly module.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';

const root = new URL('../../', import.meta.url);
const from = (/** @type {string} */ path) => new URL(path, root);
const to = (/** @type {string} */ path) => new URL(`build/three/package/${path}`, root);

// One character a byte, with the commonest bytes as ASCII: unlike base64, that compresses almost as well as the
// module itself.
const bytes = readFileSync(from('build/presets/wasm/detent.wasm'));
const counts = new Uint32Array(256);
for (const byte of bytes) counts[byte]++;
const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
const alphabet = Array.from({ length: 0x200 }, (_, code) => String.fromCharCode(code))
  .filter((letter) => /[ -~\xc0-\u01ff]/.test(letter) && !'"\\<'.includes(letter))
  .slice(0, 256);
const letterOf = new Map(ranked.map((byte, rank) => [byte, alphabet[rank]]));
const spell = (/** @type {Iterable<number>} */ values) =>
  Array.from(values, (byte) => letterOf.get(byte)).join('');

writeFileSync(
  to('lib/wasm.js'),
  `export function moduleBytes() {
  const letters = "${spell(counts.keys())}";
  const text = "${spell(bytes)}";
  const values = new Uint8Array(0x200);
  for (let byte = 0; byte < 256; byte++) values[letters.charCodeAt(byte)] = byte;
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = values[text.charCodeAt(i)];
  return bytes;
}
`,
);

copyFileSync(from('integrations/three/package.json'), to('package.json'));
copyFileSync(from('docs/three.md'), to('README.md'));
copyFileSync(from('LICENSE'), to('LICENSE'));
