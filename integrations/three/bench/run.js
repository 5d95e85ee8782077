// Runs page.js in Chromium, in the project that DETENT_SITE names, and prints what it measured.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { site, startBrowser } from '../test/browser.js';

copyFileSync(new URL('page.js', import.meta.url), join(site, 'bench.js'));
const browser = await startBrowser();
try {
  const page = await browser.open('bench');
  const { triangles, coldest, first, probe, ray } = await page.evaluate(async () =>
    (await import('/bench.js')).measure(),
  );
  if (page.problems.length > 0) throw new Error(page.problems[0]);
  const row = ([ours, theirs], scale) => ({
    Detent: Number((ours * scale).toFixed(1)),
    'three-mesh-bvh': Number((theirs * scale).toFixed(1)),
    ratio: Number((theirs / ours).toFixed(1)),
  });
  console.log(`${triangles} triangles, Chromium ${browser.version}`);
  console.table({ 'first snap, ms': row(first, 1), 'vertex probe, µs': row(probe, 1000) });
  console.log(`The very first snap, which also compiles the module: ${coldest.toFixed(1)} ms.`);
  console.log(`One three-mesh-bvh ray: ${(ray * 1000).toFixed(1)} µs.`);
} finally {
  await browser.close();
}
