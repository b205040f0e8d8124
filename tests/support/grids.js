// Other people's data grids, bundled from tests/pages/widgets.

import { bundle } from './widgets.js';

const FILES = { 'ag-grid': 'ag-grid.js', grids: 'grids.jsx' };

export async function gridRoutes(libraries = Object.keys(FILES)) {
  const routes = {};
  for (const library of libraries) {
    routes[`/${library}.js`] = (await bundle(FILES[library]))[0].text;
    routes[`/${library}.html`] = `<!doctype html><main></main><script src="/${library}.js"></script>`;
  }
  return routes;
}

export const gridPage = (library, query) => `/${library}.html?${new URLSearchParams(query)}`;

/** What such a grid holds. */
export function gridAsCsv(rows, columns) {
  const line = (start) => Array.from({ length: columns }, (_, at) => `${start}c${at}`).join(',');
  return [line(''), ...Array.from({ length: rows }, (_, at) => line(`r${at}`))].join('\n');
}
