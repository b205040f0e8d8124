import { DataGrid } from '@mui/x-data-grid';
import { Table } from 'antd';
import { createRoot } from 'react-dom/client';
import { Grid, List } from 'react-window';
import { asked, columns, rows } from './grid-data.js';

const antColumns = columns.map((key, at) => ({ title: key, dataIndex: key, width: 140, fixed: at === 0 && 'left' }));
const ant = { columns: antColumns, dataSource: rows, rowKey: 'id', scroll: { x: 140 * columns.length, y: 400 } };

const Cell = ({ rowIndex, columnIndex, ariaAttributes, style }) => (
  <div style={style} {...ariaAttributes}>
    {rows[rowIndex][columns[columnIndex]]}
  </div>
);
const Item = ({ index, style }) => (
  <div style={style} className="item">
    <b>{rows[index].c0}</b> <a href={`/item/${index}`}>{rows[index].c1}</a> <i>{rows[index].c2}</i>
  </div>
);

const size = { height: 400, width: 700 };
const KINDS = {
  mui: (
    <div style={{ height: 500, width: 900 }}>
      <DataGrid rows={rows} columns={columns.map((field) => ({ field, width: 130 }))} />
    </div>
  ),
  'ant-virtual': <Table virtual pagination={false} {...ant} />,
  'ant-paged': <Table pagination={{ pageSize: 25 }} {...ant} />,
  'window-grid': (
    <Grid
      style={size}
      cellComponent={Cell}
      cellProps={{}}
      columnCount={columns.length}
      columnWidth={120}
      rowCount={rows.length}
      rowHeight={25}
    />
  ),
  'window-list': (
    <List
      id="list"
      style={size}
      rowComponent={Item}
      rowProps={{}}
      rowCount={rows.length}
      rowHeight={(at) => 30 + (at % 3) * 15}
    />
  ),
};

createRoot(document.querySelector('main')).render(KINDS[asked.get('kind')]);
