// Assembles the npm package in build/three/package, from tsc's output there and the WebAssembly module.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';

const root = new URL('../../', import.meta.url);
const from = (/** @type {string} */ path) => new URL(path, root);
const to = (/** @type {string} */ path) => new URL(`build/three/package/${path}`, root);

// One character a byte: unlike base64, it compresses almost as well as the module itself.
const text = readFileSync(from('build/presets/wasm/detent.wasm'), 'latin1');
const literal = text.replace(/[\0\n\r'\\<]/g, (c) => `\\x${c.charCodeAt(0).toString(16).padStart(2, '0')}`);
writeFileSync(
  to('lib/wasm.js'),
  `export function moduleBytes() {
  const text = '${literal}';
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
`,
);

copyFileSync(from('integrations/three/package.json'), to('package.json'));
copyFileSync(from('docs/three.md'), to('README.md'));
copyFileSync(from('LICENSE'), to('LICENSE'));
