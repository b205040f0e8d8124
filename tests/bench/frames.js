// Pages with many frames.

import { eachTool, TOOL_NAMES, withTool } from './lineup.js';
import { medianTime } from './rig.js';
import { BUTTON } from './site.js';
import { CLICK_ROW, clickAndLearn, firstSnapshot, isWhole, pressCounter, STILL } from './speed.js';
import { printComparison, printTable, shown } from './table.js';

const BESIDE_PEERS = 100;
const ALONE = process.env.BENCH_FRAMES?.split(',').map(Number) ?? [20, 80, 100, 200];
const LISTED_ROW = 'Frames whose contents are listed';

/** Every other frame is from the second site. */
function framedPage(site, count) {
  const frame = (_, at) => {
    const html = `<p>Notes on plot ${at}.</p><button>Water plot ${at}</button>`;
    const url = at % 2 ? site.otherPage(html) : site.page(html);
    return `<iframe title="Plot ${at}" src="${url}" width="200" height="100"></iframe>`;
  };
  return site.made(`<title>Plots</title><h1>Plots</h1>${Array.from({ length: count }, frame).join('')}`);
}

const framesIn = (snapshot) => new Set(snapshot.match(/Water plot \d+/g)).size;

/** A tool may leave frames out, so the fewest that any of its snapshots listed stands beside its times. */
async function measureFrames(tool, site, count) {
  let listed = count;
  function countFrames(snapshot) {
    isWhole(snapshot);
    listed = Math.min(listed, framesIn(snapshot));
  }
  const first = await firstSnapshot(tool, site, framedPage(site, count), countFrames);
  const unchanged = [await medianTime(tool.snapshot, countFrames)];
  if (tool.again.delta) {
    await tool.again.delta();
    unchanged.push(await medianTime(tool.again.delta, STILL.checks.delta));
  }

  const tellsPress = pressCounter();
  const click = await clickAndLearn(tool, STILL, tellsPress);
  const [press] = tool.clickForms(await tool.snapshot(), BUTTON);
  function showsPress(snapshot) {
    countFrames(snapshot);
    tellsPress(snapshot);
  }
  const afterClick = await medianTime(tool.snapshot, showsPress, press);
  return {
    'First snapshot': first,
    'Unchanged: snapshot': Math.min(...unchanged),
    [CLICK_ROW]: click,
    'Snapshot after the click': afterClick,
    [LISTED_ROW]: `${listed} of ${count}`,
  };
}

export async function frames(site) {
  const results = await eachTool((tool) => measureFrames(tool, site, BESIDE_PEERS));
  printComparison(`${BESIDE_PEERS} frames, ms`, results);

  const alone = [];
  for (const count of ALONE) {
    const measured = count === BESIDE_PEERS && results[TOOL_NAMES.indexOf('domshell')];
    alone.push(measured || (await withTool('domshell', (tool) => measureFrames(tool, site, count))));
  }
  const row = (name) => [name, ...alone.map((figures) => shown(figures[name]))];
  printTable(
    'domshell alone, ms',
    ALONE.map((count) => `${count} frames`),
    Object.keys(alone[0]).map(row),
  );
  // The other parts can still run, but times of snapshots with holes must not pass for good ones.
  if (ALONE.some((count, at) => alone[at][LISTED_ROW] !== `${count} of ${count}`)) {
    console.error('domshell left frames out of a snapshot');
    process.exitCode = 1;
  }
}
