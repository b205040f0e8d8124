// How long each tool takes. Every answer is checked, and a tool with several ways gets its fastest.

import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { eachTool } from './lineup.js';
import { medianTime } from './rig.js';
import { BUTTON, LAST_WORDS, TIMED_PAGES } from './site.js';
import { printComparison } from './table.js';

const isWhole = (snapshot) => assert.ok(snapshot.includes(LAST_WORDS), `the snapshot is cut: …${snapshot.slice(-200)}`);
const namesButton = (listing) => assert.match(listing, /bench_btn/);
const CHECKS = {
  snapshot: isWhole,
  delta: (answer) => assert.match(answer, /unchanged/i),
  ls: namesButton,
  find: namesButton,
};

export function firstSnapshot(tool, site, url) {
  const load = () => Promise.all([site.next('/loaded'), tool.navigate(site.leadingTo(url))]);
  return medianTime(tool.snapshot, isWhole, load);
}

/** The rows of the table for one page. */
export async function measurePage(tool, site, name) {
  const url = site.saved(name);
  const blank = site.page('<title>Blank</title>');
  const rows = {
    'First snapshot': await firstSnapshot(tool, site, url),
    'Navigate and first snapshot': await medianTime(
      () => tool.navigateAndSnapshot(url),
      isWhole,
      () => tool.navigate(blank),
    ),
  };
  const again = {};
  for (const [form, work] of Object.entries(tool.again)) {
    await work();
    again[form] = await medianTime(work, CHECKS[form]);
  }
  const best = Math.min(again.snapshot, again.delta ?? Infinity);
  Object.assign(rows, {
    'Unchanged: snapshot': best,
    'Unchanged: ls': again.ls ?? best,
    'Unchanged: find': again.find ?? best,
  });

  const snapshot = await tool.snapshot();
  const clicks = [];
  let pressed = 0;
  for (const click of tool.clickForms(snapshot, BUTTON)) {
    const tellsChange = (answer) =>
      assert.ok(answer.includes(`Pressed ${++pressed} times`), `no change in: ${answer.slice(-300)}`);
    tellsChange(await click());
    clicks.push(await medianTime(click, tellsChange));
  }
  return { ...rows, 'Click, and learn what changed': Math.min(...clicks), 'Snapshot, tokens': countTokens(snapshot) };
}

export async function speed(site) {
  for (const page of TIMED_PAGES)
    printComparison(`${page}, ms`, await eachTool((tool) => measurePage(tool, site, page)));
}
