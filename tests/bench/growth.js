// domshell alone: whether a small action costs more on a large page, beside what the page itself needs for it.

import assert from 'node:assert/strict';
import { gridPage, gridRoutes } from '../support/grids.js';
import { GRID_SIZE } from './data.js';
import { clickerOf, withDirectPage } from './direct.js';
import { withTool } from './lineup.js';
import { medianTime } from './rig.js';
import { CLICK_ROW, pressCounter } from './speed.js';
import { printTable, ratio, shown } from './table.js';

const ROW_COUNTS = [1000, 10_000];
/** In view from the start, so that no scrolling is timed. */
const CLICKED = 5;

function tablePage(site, count) {
  const row = (_, at) =>
    `<tr><td>Order ${at}<td>Customer ${at % 97}<td>${(at * 7) % 500}.00<td>Waiting<td><button id="ship-${at}">Ship ${at}</button>`;
  return site.made(`<title>Orders</title><table><thead><tr><th>Order<th>Customer<th>Total<th>State<th>Action</thead>
    ${Array.from({ length: count }, row).join('')}</table><script>let shipped = 0;
    document.querySelector('tbody').addEventListener('click', ({ target }) => {
      if (target.matches('button')) target.closest('tr').cells[3].textContent = 'Pressed ' + ++shipped + ' times';
    })</script>`);
}

async function timeClicks(click, aim) {
  const tellsPress = pressCounter();
  await aim?.();
  tellsPress(await click());
  return medianTime(click, tellsPress, aim);
}

async function ourClick(tool, site, url) {
  await site.loadUnseen(tool, url);
  const [click] = tool.clickForms(await tool.snapshot(), { label: `"Ship ${CLICKED}"` });
  return timeClicks(click);
}

/** A task queued from an animation frame's callback runs once that frame is drawn. */
async function cellAfterNextFrame(at) {
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return document.querySelector('tbody').rows[at].cells[3].textContent;
}

async function directClick(page, url) {
  await page.goto(url, { timeout: 120_000 });
  let click;
  // The cell's new text may widen its column, and so move the button.
  const aim = async () => (click = await clickerOf(page, `#ship-${CLICKED}`));
  return timeClicks(() => click().then(() => page.evaluate(cellAfterNextFrame, CLICKED)), aim);
}

async function scrollGrid({ run }, site) {
  Object.assign(site.routes, await gridRoutes(['ag-grid']));
  await run(`navigate '${site.url}${gridPage('ag-grid', GRID_SIZE)}' && wait --text r0c0`);
  const lastRowDrawn = async () =>
    Math.max(...(await run('extract_table --visible --format csv')).match(/(?<=r)\d+(?=c0)/g));
  let reached = await lastRowDrawn();
  async function hasMoved() {
    const before = reached;
    reached = await lastRowDrawn();
    assert.ok(reached > before, `the grid still ends at row ${reached}`);
  }
  const scroll = () => run('scroll down css=[role=grid]');
  await scroll().then(hasMoved);
  return medianTime(scroll, hasMoved);
}

export async function growth(site) {
  const [ours, direct] = [[], []];
  for (const count of ROW_COUNTS) {
    const url = tablePage(site, count);
    ours.push(await withTool('domshell', (tool) => ourClick(tool, site, url)));
    direct.push(await withDirectPage((page) => directClick(page, url)));
  }
  const row = (name, [small, large]) => [name, shown(small), shown(large), ratio(large, small)];
  printTable(
    'A table, ms',
    [...ROW_COUNTS.map((count) => `${count} rows`), 'large ÷ small'],
    [row(CLICK_ROW, ours), row('The page itself, from the input to the next frame', direct)],
  );
  const scrollMs = await withTool('domshell', (tool) => scrollGrid(tool, site));
  printTable(
    `ag-grid, ${GRID_SIZE.rows} rows by ${GRID_SIZE.columns} columns`,
    ['ms'],
    [['scroll down', shown(scrollMs)]],
  );
}
