// An editable ag-grid and a SortableJS board, with rows from /plots.json.

import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import Sortable from 'sortablejs';

ModuleRegistry.registerModules([AllCommunityModule]);

const column = (title, cards) => `<div style="width: 200px"><h3>${title}</h3>
  <ul style="min-height: 90px">${cards.map((card) => `<li style="padding: 4px">${card}</li>`).join('')}</ul></div>`;

fetch('/plots.json').then(async (answer) => {
  const plots = await answer.json();
  const holders = plots.map((plot) => plot.holder.split(' ')[1]);
  document.querySelector('main').innerHTML = `<div id="grid" style="height: 230px"></div>
    <div style="display: flex">${column('Waiting', holders)}${column('Visited', [])}</div>`;
  const columnDefs = ['holder', 'rent', 'size', 'paid'].map((field) => ({ field, editable: true }));
  createGrid(document.querySelector('#grid'), { rowData: plots, columnDefs });
  const lists = [...document.querySelectorAll('ul')];
  for (const list of lists) new Sortable(list, { group: 'all' });
  window.state = {
    plots,
    get visited() {
      return lists[1].innerText;
    },
  };
});
