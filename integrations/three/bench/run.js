// Runs page.js and moves.js in Chromium, in the project that DETENT_SITE names, and prints what it measured.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { site, startBrowser } from '../../web/test/browser.js';

copyFileSync(new URL('page.js', import.meta.url), join(site, 'bench.js'));
copyFileSync(new URL('moves.js', import.meta.url), join(site, 'moves.js'));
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

  const drags = await page.evaluate(async () => (await import('/moves.js')).measure());
  const rows = drags.map(({ name, move, press, firstPress }) => {
    const figures = {
      'move, µs': 1000 * move,
      ratio: move / drags[0].move,
      'press, ms': press,
      'first press, ms': firstPress,
    };
    return [
      name,
      Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toFixed(1))])),
    ];
  });
  console.log('A drag among 20,000 objects:');
  console.table(Object.fromEntries(rows));
} finally {
  await browser.close();
}
