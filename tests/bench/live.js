// The rows of `speed` on pages that never rest, and domshell beside Chrome's own tree.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { clickerOf, withDirectPage } from './direct.js';
import { eachTool, withTool } from './lineup.js';
import { assertLive, CLOCK, TICK_MS } from './live-page.js';
import { medianTime } from './rig.js';
import { BUTTON, TIMED_PAGES } from './site.js';
import { CLICK_ROW, clickAndLearn, isWhole, measurePage, pressCounter, readAgain, STILL } from './speed.js';
import { printComparison, printTable, ratio, shown } from './table.js';

const LARGE_PAGE = 'wikipedia-2';

/** A model thinks for longer than a tick, so every call finds the clock changed, and must show its new time. */
function ticking() {
  let last;
  const showsNewTime = (answer) => {
    const [time] = answer.match(CLOCK) ?? assert.fail(`no clock in: …${answer.slice(-300)}`);
    assert.notEqual(time, last, 'the clock is stale');
    last = time;
  };
  const snapshot = (answer) => {
    isWhole(answer);
    showsNewTime(answer);
  };
  return {
    label: 'After a tick',
    between: () => sleep(TICK_MS),
    checks: { ...STILL.checks, snapshot, delta: showsNewTime },
  };
}

async function measureFullTree(page, url, { between, checks }) {
  await page.goto(url);
  const session = await page.createCDPSession();
  const click = await clickerOf(page, `button::-p-text(${BUTTON.label})`);
  const tree = () => session.send('Accessibility.getFullAXTree');
  const labels = ({ nodes }) => nodes.map((node) => node.name?.value).join('\n');
  const tellsPress = pressCounter();
  await tree();
  return {
    read: await medianTime(tree, (answer) => checks.snapshot(labels(answer)), between),
    click: await medianTime(
      () => click().then(tree),
      (answer) => tellsPress(labels(answer)),
      between,
    ),
  };
}

async function rowsBesideFullTree(form, url, activity) {
  const ours = await withTool('domshell', async (tool) => {
    await tool.navigate(url);
    return { ...(await readAgain(tool, activity)), click: await clickAndLearn(tool, activity) };
  });
  const chrome = await withDirectPage((page) => measureFullTree(page, url, activity));
  const row = (name, ms, chromeMs) => [`${form}: ${name}`, shown(ms), shown(chromeMs), ratio(chromeMs, ms)];
  return [
    row('ls', ours.ls, chrome.read),
    row('find', ours.find, chrome.read),
    row(CLICK_ROW.toLowerCase(), ours.click, chrome.click),
  ];
}

export async function live(site) {
  for (const name of TIMED_PAGES) {
    const url = site.live(name);
    await withDirectPage((page) => page.goto(url).then(() => assertLive(page)));
    printComparison(`${name}, live, ms`, await eachTool((tool) => measurePage(tool, site, url, ticking())));
  }
  if (!TIMED_PAGES.includes(LARGE_PAGE)) return;
  printTable(
    `${LARGE_PAGE}, ms`,
    ['domshell', "Chrome's full tree", 'Chrome ÷ ours'],
    [
      ...(await rowsBesideFullTree('Still', site.saved(LARGE_PAGE), STILL)),
      ...(await rowsBesideFullTree('Live', site.live(LARGE_PAGE), ticking())),
    ],
  );
}
