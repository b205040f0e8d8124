import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { asked, columns, rows } from './grid-data.js';

ModuleRegistry.registerModules([AllCommunityModule]);

const pinOf = (field) => (field === columns[0] ? 'left' : field === columns.at(-1) ? 'right' : null);
const getRows = ({ startRow, endRow, successCallback }) =>
  setTimeout(() => successCallback(rows.slice(startRow, endRow), rows.length), 150);
const KINDS = {
  plain: { rowData: rows },
  pinned: { rowData: rows, columnDefs: columns.map((field) => ({ field, pinned: pinOf(field) })) },
  paged: { rowData: rows, pagination: true, paginationPageSize: 100 },
  fetched: { rowModelType: 'infinite', datasource: { getRows } },
};

const box = document.querySelector('main').appendChild(document.createElement('div'));
box.style.cssText = 'height: 600px; width: 1100px';
window.grid = createGrid(box, {
  columnDefs: columns.map((field) => ({ field })),
  defaultColDef: { width: 150, headerValueGetter: ({ colDef }) => colDef.field },
  ...KINDS[asked.get('kind') ?? 'plain'],
});
