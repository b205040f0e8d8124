// "Save table": finds what there is to save, and has the person choose where there are several.

import { create } from '../shared/dom.js';
import { button, problem, row } from './drawer.js';
import { fileName } from './file-name.js';

/** @import { Commands } from '../terminal/commands.js' */
/** @import { Drawer } from './drawer.js' */
/** @typedef {{ ref: string, rows: number, caption: string, first: string }} Table */

/**
 * @param {Commands} commands
 * @param {Drawer} drawer
 * @param {HTMLElement} opener
 * @param {string} title The page's.
 */
export async function saveTable(commands, drawer, opener, title) {
  /** @type {(words: string[], name: string) => Promise<boolean>} */
  const save = (words, name) => commands.run({ words: [...words, '--format', 'csv'], file: fileName(name, 'csv') });
  /** @type {Table[]} */
  let tables;
  try {
    ({ tables } = JSON.parse(await commands.query('extract_table', '%here%', '--list', '--json')));
  } catch (error) {
    return drawer.show(opener, 'Nothing was saved', problem(error));
  }
  if (tables.length === 0) {
    const isInsidePage = /^~\/(tabs|windows\/\d+)\/\d+\/./.test(commands.cwd);
    return void (await save(isInsidePage ? ['extract_records', '/'] : ['extract_records'], title));
  }
  if (tables.length === 1) return void (await save(['extract_table', tables[0].ref], title));

  const choices = tables.map(({ ref, rows, caption, first }, index) => {
    const name = caption || `Table ${index + 1}`;
    // The title is cut short, so that what tells the tables apart stays in the file's name.
    const file = `${[...title].slice(0, 24).join('')} ${caption || index + 1}`;
    const more = { className: 'runs', ariaLabel: `Save ${name}` };
    const choose = button('Save', () => save(['extract_table', ref], file), more);
    const item = row(name, `${rows} ${rows === 1 ? 'row' : 'rows'}: ${first}`, choose);
    item.onpointerenter = choose.onfocus = () => commands.outline(ref);
    item.onpointerleave = choose.onblur = () => commands.outline(null);
    return item;
  });
  drawer.show(opener, 'Which table?', create('ul', { className: 'rows' }, ...choices));
}
