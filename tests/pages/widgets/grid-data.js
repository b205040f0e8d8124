// What every grid here shows. The address's query says how much, and which grid.

export const asked = new URLSearchParams(location.search);
export const columns = Array.from({ length: Number(asked.get('columns') ?? 22) }, (_, at) => `c${at}`);
export const rows = Array.from({ length: Number(asked.get('rows') ?? 5000) }, (_, id) => ({
  id,
  ...Object.fromEntries(columns.map((column) => [column, `r${id}${column}`])),
}));
