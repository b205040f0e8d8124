// What every tool is measured with: one MCP client, one Chromium, and a throw-away home.

import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { OFFLINE_FLAGS } from '../support/browser.js';

export const PEERS = join(import.meta.dirname, 'node_modules');
export const CHROMIUM = process.env.DOMSHELL_CHROME ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();

export const MB = 1024 * 1024;
export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
/** For the browser to finish drawing before the clock starts. */
const REST_MS = 400;

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** A home folder with a wrapper that starts Chromium headless and offline. */
export async function makeHome(chromeFlags = []) {
  const home = await mkdtemp(join(tmpdir(), 'dsb'));
  const chrome = join(home, 'chrome');
  const flags = ['--headless', ...OFFLINE_FLAGS, ...chromeFlags, ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
  await writeFile(chrome, `#!/bin/sh\nexec ${[CHROMIUM, ...flags].map(quoted).join(' ')} "$@"\n`, { mode: 0o755 });
  return { home, chrome, remove: () => rm(home, { recursive: true, force: true, maxRetries: 5 }) };
}

/** An MCP connection that keeps what was said, so that calls and tokens can be counted outside the timed part. */
export class Session {
  #client = new Client({ name: 'bench', version: '1' });
  #exchanges = [];

  async start(home, command, args, env = {}) {
    this.env = { ...process.env, HOME: home, ...env };
    const options = { command, args, env: this.env, cwd: home, stderr: 'ignore', maxBufferSize: 1 << 28 };
    await this.#client.connect(new StdioClientTransport(options));
    return this;
  }

  async call(name, args = {}) {
    const result = await this.#client.callTool({ name, arguments: args }, undefined, { timeout: 120_000 });
    const text = result.content.map((item) => item.text ?? '').join('\n');
    this.#exchanges.push(`${name} ${JSON.stringify(args)}\n${text}`);
    if (process.env.BENCH_TRACE) console.error(this.#exchanges.at(-1).slice(0, 2500), '\n');
    if (result.isError) throw new Error(`${name} failed: ${text.slice(0, 300)}`);
    return text;
  }

  /** The calls that `work` makes, and their tokens in and out. */
  async cost(work) {
    this.#exchanges = [];
    const answer = await work();
    return { answer, calls: this.#exchanges.length, tokens: countTokens(this.#exchanges.join('')) };
  }

  close() {
    return this.#client.close();
  }
}

export async function timed(work) {
  const start = performance.now();
  const answer = await work();
  return { answer, ms: performance.now() - start };
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

export async function medianTime(work, check, prepare = () => {}) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await prepare();
    await sleep(REST_MS);
    const { ms, answer } = await timed(work);
    await check(answer);
    times.push(ms);
  }
  return median(times);
}

/**
 * The ref of a step's element in a snapshot, as a model would pick it: by role and label, or the nth of its role.
 * `refPattern` captures a line's ref.
 */
export function refIn(snapshot, { role, label, nth = 0 }, refPattern) {
  const lines = snapshot.split('\n').filter((line) => refPattern.test(line));
  const fits = (line) => (!role || new RegExp(`\\s${role}\\b`).test(line)) && (!label || line.includes(label));
  // Words with no role stand in the page's instruction too, which comes first.
  const line = lines.filter(fits).at(role ? nth : -1);
  if (!line) throw new Error(`the snapshot has no ${role ?? 'element'} ${label ?? nth}`);
  return line.match(refPattern)[1];
}
