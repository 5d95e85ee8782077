// Keys as French and German keyboards report them.
/* global controls, crate, reset */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startBrowser } from '../../web/test/browser.js';

let browser, page;
before(async () => {
  browser = await startBrowser();
  page = await browser.open('stage');
  await page.evaluate(() => {
    reset();
    controls.enableKeys = true;
  });
});
after(() => browser.close());

function press(...keys) {
  return page.evaluate((all) => all.forEach((key) => dispatchEvent(new KeyboardEvent('keydown', key))), keys);
}

test('a French keyboard types the value that it shows', async () => {
  await press(
    { key: 'g', code: 'KeyG' },
    { key: 'x', code: 'KeyX' },
    { key: '-', code: 'Digit6' },
    { key: '2', code: 'Digit2', shiftKey: true },
    { key: '.', code: 'Comma', shiftKey: true },
    { key: '5', code: 'Digit5', shiftKey: true },
    { key: 'Enter', code: 'Enter' },
  );
  assert.deepEqual(await page.evaluate(() => crate.position.toArray()), [-2.5, 0, 0]);
});

test('a symbol that needs Shift or AltGr works as a binding', async () => {
  for (const key of [
    { key: '/', code: 'Digit7', shiftKey: true },
    { key: '[', code: 'Digit8', ctrlKey: true, altKey: true },
  ]) {
    await page.evaluate((chord) => {
      controls.settings.enabled = false;
      controls.bindKey('toggle_magnet', chord);
    }, key.key);
    await press(key);
    assert.equal(await page.evaluate(() => controls.settings.enabled), true);
  }
});
