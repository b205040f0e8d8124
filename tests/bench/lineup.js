// The tools that are measured, each in a fresh browser.

import { makeHome, timed } from './rig.js';
import { agentBrowser } from './tools/agent-browser.js';
import { devtools } from './tools/devtools.js';
import { domshell } from './tools/domshell.js';
import { playwright } from './tools/playwright.js';

const TOOLS = { domshell, 'agent-browser': agentBrowser, playwright, 'chrome-devtools': devtools };
export const TOOL_NAMES = process.env.BENCH_TOOLS?.split(',') ?? Object.keys(TOOLS);

export async function withTool(name, use, chromeFlags = []) {
  const place = await makeHome(chromeFlags);
  const { ms: startMs, answer: tool } = await timed(() => TOOLS[name](place));
  try {
    return await use(tool, { ...place, name, startMs });
  } finally {
    await tool.stop();
    await place.remove();
  }
}

/** One tool at a time, so that none takes a core from another. */
export async function eachTool(use) {
  const results = [];
  for (const name of TOOL_NAMES) results.push(await withTool(name, use));
  return results;
}
