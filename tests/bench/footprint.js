// domshell alone: how it scales, and what it keeps in memory.

import { readdirSync, readFileSync } from 'node:fs';
import { withTool } from './lineup.js';
import { measurePageMemory } from './page-memory.js';
import { MB } from './rig.js';
import { firstSnapshot } from './speed.js';
import { printTable, ratio } from './table.js';

const NAVIGATIONS = 200;

/** Wasm memory never shrinks, so this is the most that the engine has held. */
const engineMb = async (tool) => JSON.parse((await tool.run('debug stats --json')).split('\n')[0]).engineBytes / MB;

function hostMb(home) {
  const read = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8');
    } catch {
      return '';
    }
  };
  const isHost = (pid) => read(pid, 'cmdline').includes('\0host\0') && read(pid, 'environ').includes(home);
  return read(readdirSync('/proc').find(isHost), 'status').match(/VmHWM:\s+(\d+)/)[1] / 1024;
}

async function measureEngine(site) {
  const scaled = (copies) =>
    withTool('domshell', async (tool) => {
      await tool.navigate(site.page(''));
      const idle = await engineMb(tool);
      const ms = await firstSnapshot(tool, site, site.saved('wikipedia', copies));
      return { ms, mb: (await engineMb(tool)) - idle };
    });
  const [one, ten] = [await scaled(1), await scaled(10)];
  return withTool('domshell', async (tool, { home }) => {
    await tool.navigateAndSnapshot(site.saved('wikipedia-2'));
    const rows = {
      'A page ten times larger: time': ratio(ten.ms, one.ms),
      'A page ten times larger: memory': ratio(ten.mb, one.mb),
      'Engine memory with wikipedia-2 open': `${(await engineMb(tool)).toFixed(1)} MB`,
    };
    const urls = [site.saved('ars-1'), site.saved('wikipedia')];
    for (let count = 1; count <= NAVIGATIONS; count++) {
      await tool.navigateAndSnapshot(urls[count % 2]);
      if (count % 100 === 0)
        rows[`Engine memory after ${count} navigations`] = `${(await engineMb(tool)).toFixed(1)} MB`;
    }
    return { ...rows, 'Native host memory, peak': `${hostMb(home).toFixed(1)} MB` };
  });
}

export async function footprint(site) {
  const rows = { ...(await measureEngine(site)), ...(await measurePageMemory(site)) };
  printTable('domshell alone', [''], Object.entries(rows));
}
