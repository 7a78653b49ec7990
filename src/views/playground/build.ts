// node build.ts WASM OUTPUT [NOTICE]...
//
// Makes the playground's one file: page.html, with playground.html and the packed workers where
// --emit=html has its data. Each NOTICE is one more file of licences to include.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const [wasm, output, ...notices] = process.argv.slice(2);
const here = import.meta.dirname;
/** The folders of the packages that the scripts hold. */
const packages = new Set<string>();

function read(name: string): string {
  return readFileSync(join(here, name), 'utf8');
}

function bundle(name: string): string {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [join(here, `${name}.ts`)],
    loader: { '.sy': 'text' },
    target: 'es2022',
    bundle: true,
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
    // Viz.js asks where it was loaded from, and holds all that it needs.
    logOverride: { 'empty-import-meta': 'silent' },
  });
  for (const path of Object.keys(metafile.inputs)) {
    const folder = /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles[0].text;
}

/** For `embedded` in helper.ts. */
function packed(name: string, contents: string | Buffer): string {
  const base64 = gzipSync(contents, { level: 9 }).toString('base64');
  return `<script type="application/gzip" id="${name}">${base64}</script>\n`;
}

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

function licences(): string {
  const texts = [
    ...[...packages].sort().map(licenceOf),
    read('notices.txt'),
    ...notices.map((file) => readFileSync(file, 'utf8')),
  ];
  return texts.join('\n\n--------\n\n').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

/** Each filling's key is the text that it replaces. */
function fill(template: string, fillings: Record<string, string>): string {
  return Object.entries(fillings).reduce((text, [marker, filling]) => {
    if (!text.includes(marker)) throw new Error(`the page has no ${marker}`);
    return text.replace(marker, () => filling);
  }, template);
}

const script = bundle('main');
const files =
  packed('sysyc', readFileSync(wasm)) +
  packed('compiler_worker', bundle('compiler_worker')) +
  packed('graphviz_worker', bundle('graphviz_worker'));
const controls = fill(read('playground.html'), { '/*LICENCES*/': licences() });
const page = fill(read('../page/page.html'), {
  '/*STYLE*/': read('../page/page.css') + read('playground.css'),
  '<script type="application/json" id="data">/*DATA*/</script>': controls + files,
  '/*SCRIPT*/': script,
});
writeFileSync(output, page);
