// Measures domshell beside its peers and prints Markdown tables: `./build.sh bench PAGES_DIR [PART…]`.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { measureData } from './data.js';
import { measureFootprint } from './footprint.js';
import { CHROMIUM, makeHome, median, timed } from './rig.js';
import { serveBench } from './site.js';
import { measurePage, medianTime, ROUNDS } from './speed.js';
import { INTERACTIVE, measureTasks } from './tasks.js';
import { agentBrowser } from './tools/agent-browser.js';
import { devtools } from './tools/devtools.js';
import { domshell } from './tools/domshell.js';
import { playwright } from './tools/playwright.js';

const ALL_TOOLS = { domshell, 'agent-browser': agentBrowser, playwright, 'chrome-devtools': devtools };
const NAMES = process.env.BENCH_TOOLS?.split(',') ?? Object.keys(ALL_TOOLS);
const PAGES = ['ars-1', 'wikipedia', 'wikipedia-2'];

async function withTool(name, use) {
  const place = await makeHome();
  const { ms: startMs, answer: tool } = await timed(() => ALL_TOOLS[name](place));
  try {
    return await use(tool, { ...place, startMs });
  } finally {
    await tool.stop();
    await place.remove();
  }
}

/** One tool at a time, so that none takes a core from another. */
async function eachTool(use) {
  const results = [];
  for (const name of NAMES) results.push(await withTool(name, use));
  return results;
}

function printTable(heading, columns, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(
    ['', line([heading, ...columns]), line([heading, ...columns].map(() => '---')), ...rows.map(line)].join('\n'),
  );
}

/** `results` has each tool's figures by row, ours first. */
function compare(heading, results) {
  const row = (name) => {
    const [ours, ...peers] = results.map((figures) => figures[name]);
    const shown = [ours, ...peers].map((figure) => figure?.toFixed(figure < 20 ? 1 : 0) ?? '');
    return [name, ...shown, `${(Math.min(...peers.filter(Boolean)) / ours).toFixed(1)}×`];
  };
  printTable(heading, [...NAMES, 'best peer ÷ ours'], Object.keys(results[0]).map(row));
}

const PARTS = {
  async start(site) {
    const url = site.saved('ars-1');
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push(await eachTool(async (tool, { startMs }) => startMs + (await timed(() => tool.navigate(url))).ms));
    }
    const oneShots = await eachTool(
      async (tool) => tool.oneShot && (await tool.navigate(url), medianTime(tool.oneShot, assert.ok)),
    );
    const figures = (_, index) => ({
      'Start to first page': median(rounds.map((round) => round[index])),
      'One-shot command, whole process': oneShots[index],
    });
    compare('ms', NAMES.map(figures));
  },

  async speed(site) {
    for (const page of PAGES) compare(`${page}, ms`, await eachTool((tool) => measurePage(tool, site, page)));
  },

  async tasks(site) {
    const costs = await eachTool((tool) => measureTasks(tool, site));
    const rows = Object.keys(costs[0]).map((task) => [
      task,
      ...costs.map((cost) => `${cost[task].calls} / ${cost[task].tokens}`),
    ]);
    const [ours, ...peers] = costs.map((cost) => INTERACTIVE.reduce((sum, task) => sum + cost[task].tokens, 0));
    const total = [
      'The last five, tokens',
      `${ours} (${(ours / Math.min(...peers)).toFixed(2)}× the best peer)`,
      ...peers,
    ];
    printTable('Calls / tokens', NAMES, [...rows, total]);
  },

  async data(site) {
    const jobs = Object.entries(await withTool('domshell', (tool) => measureData(tool, site)));
    const row = ([job, [loop, line]]) => [
      job,
      ...[loop / 1000, line / 1000].map((it) => it.toFixed(1)),
      `${(loop / line).toFixed(1)}×`,
    ];
    printTable('domshell alone, s', ['A loop', 'One line', 'loop ÷ line'], jobs.map(row));
  },

  async footprint(site) {
    printTable(
      'domshell alone',
      [''],
      Object.entries(await measureFootprint((use) => withTool('domshell', use), site)),
    );
  },
};

const [folder = '', ...chosen] = process.argv.slice(2);
const missing = [...PAGES, 'wikipedia-4'].filter((page) => !existsSync(join(folder, `${page}.html`)));
if (missing.length > 0 || chosen.some((part) => !PARTS[part])) {
  console.error(`usage: ./build.sh bench PAGES_DIR [${Object.keys(PARTS).join('|')}]…`);
  if (missing.length > 0)
    console.error(`The folder needs these saved pages (docs/performance.md): ${missing.join(', ')}`);
  process.exit(2);
}

const version = execFileSync(CHROMIUM, ['--version'], { encoding: 'utf8', stdio: 'pipe' }).trim();
console.log(`${version}; ${cpus().length} cores of ${cpus()[0].model}; medians of ${ROUNDS}`);
const site = await serveBench(folder);
try {
  for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) await PARTS[part](site);
} finally {
  site.close();
}
