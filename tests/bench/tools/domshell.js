import { execFileSync } from 'node:child_process';
import { BINARY } from '../../support/browser.js';
import { refIn, Session } from '../rig.js';

const REF = /(@e\d+)/;
/** A field's line has its name in place of its role. */
const FIELDS = { textbox: '(textbox|\\w+_input)', combobox: '(combobox|\\w+_select)' };

export async function domshell({ home, chrome }) {
  const args = ['mcp', '--allow-write', '--launch', '--headless', '--max-output', '0'];
  const session = await new Session().start(home, BINARY, args, { DOMSHELL_HOME: home, DOMSHELL_CHROME: chrome });
  const run = (command) => session.call('domshell_execute', { command });
  const cli = (...words) => execFileSync(BINARY, words, { env: session.env, encoding: 'utf8' });

  async function solve({ steps }) {
    const snapshot = (await run('snapshot')).replaceAll(' @e', '\n@e');
    const line = (step) => {
      const target = refIn(snapshot, { ...step, role: FIELDS[step.role] ?? step.role }, REF);
      const value = step.fill ?? step.select ?? step.choose;
      const verb = step.fill ? 'fill' : value ? 'select' : 'click';
      return [verb, target, value?.includes(' ') ? `'${value}'` : value].join(' ').trim();
    };
    return run(steps.map(line).join(' && '));
  }

  function chain(steps) {
    const line = ({ label, fill, choose, tick }) => {
      const verb = fill ? 'fill' : choose ? 'select' : tick ? 'check' : 'click';
      return [verb, ...[label, fill ?? choose?.label].filter(Boolean).map((words) => `'${words}'`)].join(' ');
    };
    return run(steps.map(line).join(' && '));
  }

  return {
    session,
    run,
    navigate: (url) => run(`navigate ${url}`),
    navigateAndSnapshot: (url) => run(`navigate ${url} && snapshot`),
    snapshot: () => run('snapshot'),
    again: { snapshot: () => run('snapshot'), ls: () => run('ls'), find: () => run('find --type button') },
    clickForms: (snapshot, button) => {
      const ref = refIn(snapshot, button, REF);
      return [() => run(`click ${ref}`)];
    },
    read: ({ domshell: line }) => run(line),
    solveForms: [solve],
    chain,
    oneShot: () => cli('-c', 'pwd'),
    async stop() {
      await session.close();
      cli('quit');
    },
  };
}
