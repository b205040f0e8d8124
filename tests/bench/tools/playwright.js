import { join } from 'node:path';
import { PEERS, refIn, Session } from '../rig.js';

const REF = /ref=(\w+)/;

export async function playwright({ home, chrome }) {
  const args = ['--headless', '--no-sandbox', '--isolated', '--executable-path', chrome];
  const session = await new Session().start(home, join(PEERS, '.bin/playwright-mcp'), args);
  const call = (tool, args) => session.call(`browser_${tool}`, args);
  const code = (body) => call('run_code_unsafe', { code: `async p=>{${body}}` });
  const snapshot = () => call('snapshot');

  async function solveInCode({ steps, answer }) {
    const seen = await snapshot();
    const statement = (step) => {
      if (!step.role) return `await p.click('text="${step.label}"')`;
      const target = `'aria-ref=${refIn(seen, step, REF)}'`;
      if (step.fill) return `await p.fill(${target},'${step.fill}')`;
      if (step.select) return `await p.selectOption(${target},'${step.select}')`;
      return `await p.click(${target})${step.choose ? `;await p.click('role=option[name="${step.choose}"]')` : ''}`;
    };
    return code(steps.map(statement).join(';') + (answer ? `;return p.innerText('${answer.selector}')` : ''));
  }

  async function solveInCalls({ steps, answer }) {
    const seen = await snapshot();
    const field = (step) => ({
      name: step.role,
      type: step.role,
      target: refIn(seen, step, REF),
      value: step.fill ?? step.select ?? 'true',
    });
    const last = steps.at(-1);
    if (steps.length > 1) await call('fill_form', { fields: steps.slice(0, -1).map(field) });
    await call('click', { target: last.role ? refIn(seen, last, REF) : `text="${last.label}"` });
    if (last.choose) await call('click', { target: `role=option[name="${last.choose}"]` });
    return answer && call('snapshot', { target: answer.selector });
  }

  function chain(steps, outcome) {
    const statements = steps.flatMap(({ selector, fill, choose }) => {
      if (fill) return `await p.fill('${selector}','${fill}')`;
      // It takes a menu whose transition has yet to start for one at rest, so the option is named within the open menu.
      const option = choose && `${choose.shown} ${choose.selector}`;
      return [selector, option].filter(Boolean).map((target) => `await p.click('${target}')`);
    });
    return code(`${statements.join(';')};return p.innerText('${outcome.selector}:has-text("${outcome.start}")')`);
  }

  return {
    session,
    navigate: (url) => call('navigate', { url }),
    navigateAndSnapshot: (url) => call('navigate', { url }).then(snapshot),
    snapshot,
    again: { snapshot },
    clickForms: (seen, button) => {
      const target = refIn(seen, button, REF);
      return [
        () => call('click', { target }).then(snapshot),
        () => code(`await p.click('aria-ref=${target}');return p.locator('body').ariaSnapshot({mode:'ai'})`),
      ];
    },
    read: ({ script }) => call('evaluate', { function: `()=>${script}` }),
    solveForms: [solveInCode, solveInCalls],
    chain,
    async stop() {
      await call('close');
      await session.close();
    },
  };
}
