// How long each tool takes. Every answer is checked, and a tool with several ways gets its fastest.

import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { eachTool } from './lineup.js';
import { medianTime } from './rig.js';
import { BUTTON, LAST_WORDS, TIMED_PAGES } from './site.js';
import { printComparison } from './table.js';

export const CLICK_ROW = 'Click, and learn what changed';

export const isWhole = (snapshot) =>
  assert.ok(snapshot.includes(LAST_WORDS), `the snapshot is cut: …${snapshot.slice(-200)}`);
const namesButton = (listing) => assert.match(listing, /bench_btn/);

/** What happens to a page between two calls, and what each way of reading it again must then answer. */
export const STILL = {
  label: 'Unchanged',
  between: () => {},
  checks: {
    snapshot: isWhole,
    delta: (answer) => assert.match(answer, /unchanged/i),
    ls: namesButton,
    find: namesButton,
  },
};

/** A check that each answer tells of one more press of the page's button than the last. */
export function pressCounter() {
  let pressed = 0;
  return (answer) => assert.ok(answer.includes(`Pressed ${++pressed} times`), `no change in: ${answer.slice(-300)}`);
}

export function firstSnapshot(tool, site, url, check = isWhole) {
  return medianTime(tool.snapshot, check, () => site.loadUnseen(tool, url));
}

/** For a tool with no `ls` or `find`, its snapshot stands for those. */
export async function readAgain(tool, { between, checks }) {
  const times = {};
  for (const [form, work] of Object.entries(tool.again)) {
    await work();
    times[form] = await medianTime(work, checks[form], between);
  }
  const snapshot = Math.min(times.snapshot, times.delta ?? Infinity);
  return { snapshot, ls: times.ls ?? snapshot, find: times.find ?? snapshot };
}

export async function clickAndLearn(tool, { between }, tellsPress = pressCounter()) {
  const times = [];
  for (const click of tool.clickForms(await tool.snapshot(), BUTTON)) {
    tellsPress(await click());
    times.push(await medianTime(click, tellsPress, between));
  }
  return Math.min(...times);
}

/** The rows of the table for one page. */
export async function measurePage(tool, site, url, activity) {
  const blank = site.page('<title>Blank</title>');
  const rows = {
    'First snapshot': await firstSnapshot(tool, site, url),
    'Navigate and first snapshot': await medianTime(
      () => tool.navigateAndSnapshot(url),
      isWhole,
      () => tool.navigate(blank),
    ),
  };
  for (const [form, ms] of Object.entries(await readAgain(tool, activity))) rows[`${activity.label}: ${form}`] = ms;
  const tokens = countTokens(await tool.snapshot());
  return { ...rows, [CLICK_ROW]: await clickAndLearn(tool, activity), 'Snapshot, tokens': tokens };
}

export async function speed(site) {
  for (const page of TIMED_PAGES) {
    printComparison(`${page}, ms`, await eachTool((tool) => measurePage(tool, site, site.saved(page), STILL)));
  }
}
