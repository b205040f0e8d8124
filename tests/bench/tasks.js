// What eight tasks cost in calls and tokens, counted from the loaded page. The page or the answer says who solved one.

import assert from 'node:assert/strict';
import { eachTool, TOOL_NAMES } from './lineup.js';
import { printTable } from './table.js';

/** The peers are given the CSS selectors and may use JavaScript. domshell gets neither. */
const READING = {
  'First paragraph': {
    page: 'wikipedia',
    domshell: "text 'main/paragraph[0]'",
    selector: '#mw-content-text > p',
    script: "document.querySelector('#mw-content-text>p').innerText",
    expected: /created in 1998 by members of Netscape/,
  },
  'Links under "See also"': {
    page: 'wikipedia',
    domshell: 'extract_links see_also_heading',
    script:
      "[...document.querySelectorAll('h2:has(#See_also)+*+ul a,h2:has(#See_also)+ul a')].map(a=>a.text+' '+a.href)",
    expected: /The_Book_of_Mozilla/,
  },
  'First table as CSV': {
    page: 'wikipedia-4',
    domshell: "extract_table 'table[0]' --format csv",
    script: `[...document.querySelector('table.wikitable').rows].map(r=>[...r.cells].map(c=>JSON.stringify(c.innerText)).join()).join('\\n')`,
    expected: /Year/,
  },
};

const SUBMIT = { role: 'button', label: 'Submit' };

/** Each gives the steps for a goal. A step clicks unless it says `fill`, `select` or `choose`. */
const ACTING = {
  'Fill a form and read the answer': {
    page: 'form',
    answer: { selector: '#answer', expected: /4417/ },
    plan: () => [
      { role: 'textbox', label: 'Name', fill: 'Ada' },
      { role: 'textbox', label: 'Email', fill: 'ada@example.com' },
      { role: 'combobox', select: 'Large' },
      { role: 'checkbox' },
      { role: 'button', label: 'Send' },
    ],
  },
  'Choose in an ARIA combobox': { page: 'combobox', plan: () => [{ role: 'combobox', choose: 'Cherry' }] },
  'MiniWoB click-checkboxes': {
    miniwob: 'click-checkboxes',
    plan: (goal) => {
      const labels = goal.match(/Select (.*) and click/)[1].split(', ');
      return [...labels.filter((label) => label !== 'nothing').map((label) => ({ role: 'checkbox', label })), SUBMIT];
    },
  },
  'MiniWoB login-user': {
    miniwob: 'login-user',
    plan: (goal) => [
      ...[...goal.matchAll(/"(.*?)"/g)].map(([, fill], nth) => ({ role: 'textbox', nth, fill })),
      { role: 'button', label: 'Login' },
    ],
  },
  'MiniWoB click-link': { miniwob: 'click-link', plan: (goal) => [{ label: goal.match(/"(.*)"/)[1] }] },
};

const INTERACTIVE = Object.keys(ACTING);

async function measureTasks(tool, site) {
  const costs = {};
  for (const [name, task] of Object.entries(READING)) {
    await tool.navigate(site.saved(task.page));
    costs[name] = await tool.session.cost(() => tool.read(task));
    assert.match(costs[name].answer, task.expected, name);
  }
  for (const [name, { page, miniwob, plan, answer }] of Object.entries(ACTING)) {
    const url = miniwob ? site.miniwob(miniwob) : `${site.url}/tasks/${page}.html`;
    const tries = [];
    for (const solve of tool.solveForms) {
      const [goal] = await Promise.all([miniwob && site.next('/goal'), tool.navigate(url)]);
      const solving = tool.session.cost(() => solve({ steps: plan(goal), answer, readsGoal: Boolean(miniwob) }));
      const [score, cost] = await Promise.all([site.next('/score'), solving]);
      assert.equal(score, '1', `${name} was not solved`);
      if (answer) assert.match(cost.answer, answer.expected, name);
      tries.push(cost);
    }
    [costs[name]] = tries.sort((one, other) => one.tokens - other.tokens);
  }
  return costs;
}

export async function tasks(site) {
  const costs = await eachTool((tool) => measureTasks(tool, site));
  const rows = Object.keys(costs[0]).map((task) => [
    task,
    ...costs.map((cost) => `${cost[task].calls} / ${cost[task].tokens}`),
  ]);
  const [ours, ...peers] = costs.map((cost) => INTERACTIVE.reduce((sum, task) => sum + cost[task].tokens, 0));
  const total = [
    'The last five, tokens',
    `${ours} (${(ours / Math.min(...peers)).toFixed(2)}× the best peer)`,
    ...peers,
  ];
  printTable('Calls / tokens', TOOL_NAMES, [...rows, total]);
}
