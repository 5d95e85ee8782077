// usage: node validate.js LIST
// Each line of LIST names a saved file and, after a tab, the file it came from. Fails if a saved file has
// errors, unless its source is glTF that has errors too.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import process from 'node:process';
import validator from 'gltf-validator';

/**
 * @param {string} path
 * @returns {Promise<string[]>}
 */
async function errorsOf(path) {
  const report = await validator.validateBytes(new Uint8Array(await readFile(path)), {
    externalResourceFunction: async (/** @type {string} */ uri) =>
      new Uint8Array(await readFile(resolve(dirname(path), decodeURIComponent(uri)))),
  });
  return report.issues.messages
    .filter((issue) => issue.severity === 0)
    .map((issue) => `${issue.pointer}: ${issue.message}`);
}

let valid = 0;
let failed = 0;
for (const line of (await readFile(process.argv[2], 'utf8')).trim().split('\n')) {
  const [saved, source = ''] = line.split('\t');
  const errors = await errorsOf(saved);
  if (errors.length === 0) {
    valid++;
  } else if (!/\.gl(tf|b)$/i.test(source) || (await errorsOf(source)).length === 0) {
    failed++;
    process.stderr.write(`${saved} ${source}\n  ${errors.slice(0, 3).join('\n  ')}\n`);
  }
}
process.stdout.write(`${valid} saved files are valid, ${failed} wrongly not\n`);
process.exitCode = failed > 0 || valid === 0 ? 1 : 0;
