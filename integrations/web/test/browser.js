// Headless Chromium on the pages of the test project.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { serve } from '../serve.js';

export const site = process.env.DETENT_SITE;

/** Writes a bare page for one module, with the demo's import map. */
function pageFor(module) {
  const [importMap] = /<script type="importmap">.*?<\/script>/s.exec(
    readFileSync(join(site, 'index.html'), 'utf8'),
  );
  const head = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; overflow: hidden">${importMap}`;
  writeFileSync(join(site, `${module}.html`), `${head}<script type="module" src="${module}.js"></script>`);
  return `${module}.html`;
}

/** Bundles a module of the project, as its user would, and returns the name to open it by. */
export function bundle(file) {
  const name = `${file.replace(/\..*/, '')}-bundle`;
  const options = { bundle: true, format: 'esm', jsx: 'automatic', logLevel: 'error' };
  buildSync({ ...options, entryPoints: [join(site, file)], outfile: join(site, `${name}.js`) });
  return name;
}

export async function startBrowser() {
  const server = await serve(site);
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: ['--enable-unsafe-swiftshader', '--disable-quic', '--js-flags=--expose-gc'],
  });
  return {
    version: browser.version(),
    /** Opens the demo, or a page that runs `module`. `page.problems` collects its errors and failed requests. */
    async open(module, options = {}) {
      const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
      page.setDefaultTimeout(120_000);
      page.problems = [];
      page.on('pageerror', (error) => page.problems.push(error.stack));
      page.on('console', (message) => message.type() === 'error' && page.problems.push(message.text()));
      await page.goto(server.url + (module ? pageFor(module) : ''));
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
