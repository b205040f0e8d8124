// Whole data sets in one line, beside the loops that would otherwise get them. Every result is checked.

import assert from 'node:assert/strict';
import { gridAsCsv, gridPage, gridRoutes } from '../support/grids.js';
import { withTool } from './lineup.js';
import { timed } from './rig.js';
import { printTable, ratio } from './table.js';

const [ROWS, COLUMNS] = [5000, 22];
export const GRID_SIZE = { rows: ROWS, columns: COLUMNS };
const [DETAILS, DELAY_MS, AT_ONCE] = [50, 400, 8];
const CELL = /r\d+c\d+/g;

/** One screen across and back for each screen down. A call covers ten screens, to stay within its time limit. */
async function scrollAndExtract(run) {
  const look = 'extract_table --visible --format csv';
  const move = (way) => `scroll ${way} css=[role=grid] >/dev/null 2>&1`;
  const across = (way) => `${look}; while ${move(way)}; do ${look}; done`;
  const down = `${move('down 0.9')} || { echo END; break; }`;
  const cells = new Set();
  for (let said = ''; !said.includes('END');) {
    said = await run(
      `for n in $(seq 5); do ${across('right 0.9')}; ${down}; ${across('left 0.9')}; ${down}; done; true`,
    );
    for (const cell of said.match(CELL)) cells.add(cell);
  }
  return cells.size;
}

async function measureGrid({ run }, site) {
  Object.assign(site.routes, await gridRoutes(['ag-grid']));
  const load = () => run(`navigate '${site.url}${gridPage('ag-grid', GRID_SIZE)}' && wait --text r0c0`);
  await load();
  const line = await timed(() => run('extract_table --format csv'));
  assert.ok(line.answer.includes(gridAsCsv(ROWS, COLUMNS)));
  await load();
  const loop = await timed(() => scrollAndExtract(run));
  assert.equal(loop.answer, ROWS * COLUMNS);
  return [loop.ms, line.ms];
}

async function measureDetails({ run }, site) {
  site.routes['/detail'] = (request, response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': 'text/html' }).end(`<h1>${request.url}</h1>`), DELAY_MS);
  const wanted = Array.from({ length: DETAILS }, (_, at) => `/detail?${at + 1}`).join('\n');
  const lines = [
    `for n in $(seq ${DETAILS}); do navigate "${site.url}/detail?$n" >/dev/null && text heading; done`,
    `seq ${DETAILS} | xargs -P ${AT_ONCE} 'navigate "${site.url}/detail?{}" && text heading'`,
  ];
  const times = [];
  for (const line of lines) {
    const { answer, ms } = await timed(() => run(line));
    assert.ok(answer.includes(wanted), answer);
    times.push(ms);
  }
  return times;
}

/** For each job, the milliseconds of the loop and of the one line. */
async function measureData(tool, site) {
  return {
    [`ag-grid, ${ROWS} rows by ${COLUMNS} columns`]: await measureGrid(tool, site),
    [`${DETAILS} pages of ${DELAY_MS} ms, ${AT_ONCE} at once`]: await measureDetails(tool, site),
  };
}

export async function data(site) {
  const jobs = Object.entries(await withTool('domshell', (tool) => measureData(tool, site)));
  const seconds = (ms) => (ms / 1000).toFixed(1);
  const row = ([job, [loop, line]]) => [job, seconds(loop), seconds(line), ratio(loop, line)];
  printTable('domshell alone, s', ['A loop', 'One line', 'loop ÷ line'], jobs.map(row));
}
