// A small change in a lane that holds much. Every result is checked.

import assert from 'node:assert/strict';
import { withTool } from './lineup.js';
import { median, timed } from './rig.js';
import { printTable, shown } from './table.js';

const ROUNDS = 15;
const [VARIABLES, VARIABLE_BYTES] = [100, 200_000];
const FILE_MB = 27;

/** `script show` reads from storage, so it waits for the write before it, which the reply alone would not. */
async function medianCall(run, line) {
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const { ms } = await timed(() => run(line(round)).then(() => run('script show stored')));
    times.push(ms);
  }
  return median(times);
}

async function measureVariable(run) {
  const set = () => medianCall(run, (round) => `small=${round}`);
  const empty = await set();
  const names = Array.from({ length: VARIABLES }, (_, at) => `v${at}`);
  const fill = names.map((name) => `${name}=$(seq 50000 | head -c ${VARIABLE_BYTES - 1}; echo x)`).join('; ');
  await run(fill);
  const laden = await set();
  assert.match(await run('echo "$small ${#v0}"'), new RegExp(`^${ROUNDS} ${VARIABLE_BYTES}$`, 'm'));
  await run(`unset ${names.join(' ')}`);
  return [empty, laden];
}

async function measureAppend(run) {
  const append = () => medianCall(run, () => 'echo line >> ~/tmp/log');
  const empty = await append();
  await run(
    `mb=$(seq 200000 | head -c 999998; echo x); for n in $(seq ${FILE_MB}); do echo "$mb"; done > ~/tmp/log; unset mb`,
  );
  const laden = await append();
  const bytes = FILE_MB * 1e6 + ROUNDS * 'line\n'.length;
  assert.match(await run('wc -c < ~/tmp/log'), new RegExp(`^${bytes}$`, 'm'));
  await run('rm ~/tmp/log');
  return [empty, laden];
}

/** The milliseconds until a change is stored: in an empty lane, and in one that holds much. */
export async function storage() {
  const changes = await withTool('domshell', async ({ run }) => {
    await run('script save stored pwd');
    return [
      [`Set a variable; ${(VARIABLES * VARIABLE_BYTES) / 1e6} MB in others`, ...(await measureVariable(run))],
      [`Append a line; ${FILE_MB} MB in the file`, ...(await measureAppend(run))],
    ];
  });
  printTable(
    'domshell alone, ms',
    ['An empty lane', 'A laden one'],
    changes.map((row) => row.map(shown)),
  );
}
