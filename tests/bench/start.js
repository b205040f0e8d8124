// How long each tool takes to start.

import assert from 'node:assert/strict';
import { eachTool, TOOL_NAMES } from './lineup.js';
import { median, medianTime, ROUNDS, timed } from './rig.js';
import { printComparison } from './table.js';

export async function start(site) {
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
  printComparison('ms', TOOL_NAMES.map(figures));
}
