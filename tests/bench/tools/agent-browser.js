import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { PEERS, refIn, Session } from '../rig.js';

const REF = /ref=(e\d+)/;
const BINARY = join(PEERS, `agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);

export async function agentBrowser({ home, chrome }) {
  chmodSync(BINARY, 0o755);
  const env = { AGENT_BROWSER_EXECUTABLE_PATH: chrome, AGENT_BROWSER_SOCKET_DIR: home };
  const session = await new Session().start(home, BINARY, ['mcp', '--tools', 'all'], env);
  const call = (tool, args) => session.call(`agent_browser_${tool}`, args);
  const batch = (...commands) => call('batch', { commands });

  /** Each step as a command's words, and as a call of its own. */
  async function plan({ steps, answer, readsGoal }) {
    const snapshot = await call('snapshot', readsGoal ? { interactive: false } : {});
    const find = (locator, value, more = {}) => ({
      words: ['find', locator, value, 'click', ...(more.name ? ['--name', more.name] : ['--exact'])],
      call: ['find', { locator, value, action: 'click', ...more }],
    });
    const moves = steps.flatMap((step) => {
      if (!step.role) return [find('text', step.label, { exact: true })];
      const selector = `@${refIn(snapshot, step, REF)}`;
      if (step.fill) return [{ words: ['fill', selector, step.fill], call: ['fill', { selector, text: step.fill }] }];
      if (step.select)
        return [{ words: ['select', selector, step.select], call: ['select', { selector, values: [step.select] }] }];
      const click = { words: ['click', selector], call: ['click', { selector }] };
      return step.choose ? [click, find('role', 'option', { name: step.choose })] : [click];
    });
    const { selector } = answer ?? {};
    return selector ? [...moves, { words: ['get', 'text', selector], call: ['get_text', { selector }] }] : moves;
  }

  const solveInBatch = async (task) => batch(...(await plan(task)).map((move) => move.words));

  async function solveInCalls(task) {
    let said;
    for (const move of await plan(task)) said = await call(...move.call);
    return said;
  }

  function chain(steps, outcome) {
    const commandsOf = ({ selector, fill, choose, shown, hidden }) => [
      ...(shown ? [['wait', shown]] : []),
      ...(hidden ? [['wait', hidden, '--state', 'hidden']] : []),
      fill ? ['fill', selector, fill] : ['click', selector],
      ...(choose ? commandsOf(choose) : []),
    ];
    return batch(...steps.flatMap(commandsOf), ['wait', '--text', outcome.start], ['get', 'text', outcome.selector]);
  }

  return {
    session,
    navigate: (url) => call('open', { url }),
    navigateAndSnapshot: (url) => batch(['open', url], ['snapshot']),
    snapshot: () => call('snapshot', { interactive: false }),
    again: {
      snapshot: () => call('snapshot', { interactive: false }),
      delta: () => call('snapshot', { interactive: false, delta: true }),
    },
    clickForms: (snapshot, button) => {
      const ref = `@${refIn(snapshot, button, REF)}`;
      return [
        () => batch(['click', ref], ['snapshot', '--delta']),
        () => batch(['click', ref], ['snapshot', '-i', '--delta']),
      ];
    },
    read: ({ selector, script }) => (selector ? call('get_text', { selector }) : call('eval', { script })),
    solveForms: [solveInBatch, solveInCalls],
    chain,
    oneShot: () => execFileSync(BINARY, ['get', 'url'], { env: session.env, encoding: 'utf8' }),
    async stop() {
      await call('close');
      await session.close();
    },
  };
}
