// Bundles the scripts and pages into the unpacked extension: `node bundle.js BINDINGS_DIR OUT_DIR`.

import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const [bindings, out] = process.argv.slice(2);
const www = import.meta.dirname;
const extension = join(www, '../extension');

// Each page has a script of the same name beside it.
const pages = [www, join(extension, 'offscreen')]
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  .filter((path) => path.endsWith('.html'));
const modules = [join(extension, 'worker.js'), ...pages.map((page) => page.replace(/html$/, 'js'))];
modules.push(join(extension, 'offscreen/jq-worker.js'));
// These run as plain scripts in web pages.
const scripts = [{ in: join(extension, 'probe/main.js'), out: 'probe' }];
const injected = join(extension, 'injected');
for (const name of readdirSync(injected)) {
  if (name.endsWith('.js')) scripts.push({ in: join(injected, name), out: `injected/${basename(name, '.js')}` });
}

rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
const common = {
  bundle: true,
  outdir: out,
  target: 'chrome130',
  alias: { wasm: bindings },
};
await build({ ...common, format: 'esm', entryNames: '[name]', entryPoints: modules });
const worker = readFileSync(join(out, 'worker.js'), 'utf8');
const digest = createHash('sha256').update(worker).digest('hex');
writeFileSync(join(out, 'worker.js'), worker.replace('WORKER_DIGEST', digest));
writeFileSync(join(out, 'worker.digest'), digest);
// Every frame parses the probe anew. Names stay, for the stack of an error.
await build({ ...common, format: 'iife', entryPoints: scripts, minifyWhitespace: true });
// Its result is its last expression, which the wrapper would hide.
cpSync(join(injected, 'platform.js'), join(out, 'injected/platform.js'));
// Minified, since it is mostly pdf.js.
const pdfjs = join(www, 'node_modules/pdfjs-dist');
await build({
  ...common,
  format: 'esm',
  entryPoints: [join(extension, 'offscreen/pdf-worker.js')],
  alias: { 'pdfjs-dist': pdfjs },
  minify: true,
  banner: { js: '/*! Contains pdf.js, copyright Mozilla Foundation, under the licence in pdf-worker.LICENSE */' },
});
cpSync(join(pdfjs, 'LICENSE'), join(out, 'pdf-worker.LICENSE'));
const axe = join(www, 'node_modules/axe-core');
await build({
  ...common,
  format: 'iife',
  entryPoints: [join(extension, 'axe.js')],
  alias: { 'axe-core': axe },
  minify: true,
  banner: { js: '/*! Contains axe-core, copyright Deque Systems, under the licences in axe.LICENSE* */' },
});
for (const name of ['LICENSE', 'LICENSE-3RD-PARTY.txt']) cpSync(join(axe, name), join(out, `axe.${name}`));
for (const name of readdirSync(join(www, 'node_modules/@xterm'))) {
  cpSync(join(www, 'node_modules/@xterm', name, 'LICENSE'), join(out, `${name}.LICENSE`));
}

const copied = [
  ...pages,
  ...readdirSync(bindings)
    .filter((name) => name.endsWith('.wasm'))
    .map((name) => join(bindings, name)),
  join(extension, 'manifest.json'),
  join(extension, 'icons'),
  join(pdfjs, 'cmaps'),
];
for (const path of copied) cpSync(path, join(out, basename(path)), { recursive: true });
