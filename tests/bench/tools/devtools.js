import { join } from 'node:path';
import { PEERS, refIn, Session } from '../rig.js';

const REF = /uid=(\S+)/;

export async function devtools({ home, chrome }) {
  const args = [
    '--headless',
    '--isolated',
    '--executablePath',
    chrome,
    '--no-usage-statistics',
    '--no-performance-crux',
  ];
  const env = { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' };
  const session = await new Session().start(home, join(PEERS, '.bin/chrome-devtools-mcp'), args, env);
  const call = (tool, args) => session.call(tool, { pageId: 1, ...args });
  const snapshot = () => call('take_snapshot');

  async function solve({ steps, answer }) {
    const seen = await snapshot();
    const fields = steps.filter((step) => step.fill ?? step.select ?? step.role === 'checkbox');
    const elements = fields.map((step) => ({ uid: refIn(seen, step, REF), value: step.fill ?? step.select ?? 'true' }));
    if (elements.length > 0) await call('fill_form', { elements });
    const last = steps.at(-1);
    const uid = refIn(seen, last, REF);
    const clicked = await call('click', answer ? { uid, includeSnapshot: true } : { uid });
    // Its snapshot leaves out the options.
    const option = `[...document.querySelectorAll('[role=option]')].find(o=>o.innerText=='${last.choose}')`;
    return last.choose ? call('evaluate_script', { function: `()=>${option}.click()` }) : clicked;
  }

  /** Its click lands on whatever covers the target, and `wait_for` knows only text that appears. */
  function untilHidden(selector) {
    const wait = `while(document.querySelector('${selector}').checkVisibility())await new Promise(requestAnimationFrame)`;
    return call('evaluate_script', { function: `async()=>{${wait}}`, waitForStableDom: false });
  }

  /** It takes only refs, so a click that brings new controls also asks for a snapshot. */
  async function chain(steps, outcome, firstSeen) {
    let seen = firstSeen;
    let elements = [];
    async function click(step, includeSnapshot) {
      if (elements.length > 0) await call('fill_form', { elements });
      elements = [];
      const said = await call('click', { uid: refIn(seen, step, REF), includeSnapshot });
      if (includeSnapshot) seen = said;
    }
    for (const step of steps) {
      if (step.hidden) await untilHidden(step.hidden);
      if (step.fill || step.tick) elements.push({ uid: refIn(seen, step, REF), value: step.fill ?? 'true' });
      else await click(step, step.bringsControls ?? step === steps.at(-1));
      if (step.choose) await click({ label: `"${step.choose.label}"` }, false);
    }
    return seen.includes(outcome.start) ? seen : call('wait_for', { text: [outcome.start] });
  }

  return {
    session,
    navigate: (url) => call('navigate_page', { url }),
    navigateAndSnapshot: (url) => call('navigate_page', { url }).then(snapshot),
    snapshot,
    again: { snapshot },
    clickForms: (seen, button) => [() => call('click', { uid: refIn(seen, button, REF), includeSnapshot: true })],
    read: ({ script }) => call('evaluate_script', { function: `()=>${script}`, waitForStableDom: false }),
    solveForms: [solve],
    chain,
    stop: () => session.close(),
  };
}
