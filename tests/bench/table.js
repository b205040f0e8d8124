// Results as Markdown tables.

import { TOOL_NAMES } from './lineup.js';

const isFigure = (cell) => typeof cell === 'number';
export const shown = (cell) => (isFigure(cell) ? cell.toFixed(cell < 20 && cell % 1 ? 1 : 0) : (cell ?? ''));
export const ratio = (dividend, divisor) => `${(dividend / divisor).toFixed(1)}×`;

export function printTable(heading, columns, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(
    ['', line([heading, ...columns]), line([heading, ...columns].map(() => '---')), ...rows.map(line)].join('\n'),
  );
}

/** `results` has each tool's figures by row, in the order of `TOOL_NAMES`. */
export function printComparison(heading, results) {
  const row = (name) => {
    const figures = results.map((byRow) => byRow[name]);
    const ours = figures[TOOL_NAMES.indexOf('domshell')];
    const peers = figures.filter((figure, at) => isFigure(figure) && TOOL_NAMES[at] !== 'domshell');
    return [name, ...figures.map(shown), ours && peers.length > 0 ? ratio(Math.min(...peers), ours) : ''];
  };
  printTable(heading, [...TOOL_NAMES, 'best peer ÷ ours'], Object.keys(results[0]).map(row));
}
