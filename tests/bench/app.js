// A chain of ten actions in an application built from a component library. The page says whether all took effect.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually } from '../support/browser.js';
import { bundle } from '../support/widgets.js';
import { withDirectPage } from './direct.js';
import { eachTool } from './lineup.js';
import { medianTime } from './rig.js';
import { printComparison } from './table.js';

/**
 * A step clicks unless it says `fill`, `choose` or `tick`. domshell gets its `label`, and the peers also its role and
 * selectors. A tool that does not wait by itself is told what must be `shown` or `hidden` first.
 */
const STEPS = [
  { role: 'button', label: 'Invite member', selector: '#invite-member', bringsControls: true },
  { role: 'textbox', label: 'Full name', selector: '#invite_name', fill: 'Ada Quill', shown: '#invite_name' },
  { role: 'textbox', label: 'Email', selector: '#invite_email', fill: 'ada@example.com' },
  {
    role: 'combobox',
    label: 'Role',
    selector: '#invite_role',
    shown: '.ant-modal:not(.ant-zoom-appear)',
    bringsControls: true,
    choose: {
      label: 'Editor',
      selector: '.ant-select-item[title=Editor]',
      shown: '.ant-select-dropdown:not(.ant-slide-up-appear)',
    },
  },
  {
    role: 'checkbox',
    label: 'Include a welcome note',
    selector: '#invite_welcome',
    tick: true,
    hidden: '.ant-select-dropdown',
  },
  { role: 'button', label: 'Send invitation', selector: '.ant-modal-footer .ant-btn-primary' },
  { role: 'tab', label: 'Settings', selector: '#people-tab-settings', hidden: '.ant-modal-wrap', bringsControls: true },
  {
    role: 'textbox',
    label: 'Workspace name',
    selector: '#settings_workspace',
    fill: 'Orchard',
    shown: '#settings_workspace',
  },
  { role: 'switch', label: 'Require two-step sign-in', selector: '#settings_twoStep', tick: true },
  { role: 'button', label: 'Save changes', selector: '#settings [type=submit]' },
];
/** A tool may wait for the message's first words. It must learn the rest. */
const OUTCOME = { start: 'Saved', selector: '.ant-message', expected: /Saved Orchard, with 51 members/ };
const STATE = {
  invited: [{ name: 'Ada Quill', email: 'ada@example.com', role: 'Editor', welcome: true }],
  settings: { workspace: 'Orchard', visibility: 'Private', twoStep: true },
  scriptedClicks: 0,
};

async function serveAdmin(site) {
  site.routes['/admin.js'] = (await bundle(join(import.meta.dirname, 'pages/admin.jsx')))[0].text;
  return site.page(
    '<title>Allotment Admin</title><body style="margin:0"><div id="root"></div><script src="/admin.js"></script>',
  );
}

async function sizeOf(page, url) {
  await page.goto(url);
  await page.waitForSelector(STEPS[0].selector);
  return page.evaluate(() => {
    const rulesIn = ({ cssRules = [] }) => [...cssRules].reduce((sum, rule) => sum + 1 + rulesIn(rule), 0);
    const rules = [...document.styleSheets].reduce((sum, sheet) => sum + rulesIn(sheet), 0);
    return `${rules} rules, ${document.querySelectorAll('*').length} elements`;
  });
}

/** The clock starts once the tool has shown the page, as a model needs that to write the chain. */
async function measureChain(tool, site, url) {
  let seen, state;
  async function load() {
    await tool.navigate(url);
    await eventually(async () => (seen = await tool.snapshot()).includes(STEPS[0].label));
    state = undefined;
  }
  const chain = () => tool.chain(STEPS, OUTCOME, seen);
  function check(answer) {
    assert.deepEqual(state, STATE);
    assert.match(answer, OUTCOME.expected);
  }
  site.routes['/state'] = (request, response) => {
    state = JSON.parse(decodeURIComponent(request.url.split('?')[1]));
    response.end();
  };
  await load();
  const { answer, calls, tokens } = await tool.session.cost(chain);
  check(answer);
  return { 'Ten actions and the outcome, ms': await medianTime(chain, check, load), Calls: calls, Tokens: tokens };
}

export async function app(site) {
  const url = await serveAdmin(site);
  const size = await withDirectPage((page) => sizeOf(page, url));
  printComparison(`Ant Design, ${size}`, await eachTool((tool) => measureChain(tool, site, url)));
}
