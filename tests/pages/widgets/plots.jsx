// A small application with rows, a dialog, a hover menu and an upload. Its rows come from /plots.json.

import * as Mui from '@mui/material';
import { Button, Dropdown, Popconfirm, Table, Upload } from 'antd';
import { useState } from 'react';
import { show } from './state.jsx';

function NewPlot({ onClose }) {
  const [plot, setPlot] = useState({ holder: '', soil: '' });
  const field = (name) => ({
    value: plot[name],
    onChange: (event) => setPlot({ ...plot, [name]: event.target.value }),
    fullWidth: true,
    margin: 'normal',
  });
  return (
    <Mui.Dialog open onClose={() => onClose()}>
      <Mui.DialogTitle>New plot</Mui.DialogTitle>
      <Mui.DialogContent>
        <Mui.TextField label="Holder name" required {...field('holder')} />
        <Mui.TextField label="Soil" select {...field('soil')}>
          {['Clay', 'Loam', 'Sand'].map((soil) => (
            <Mui.MenuItem key={soil} value={soil}>
              {soil}
            </Mui.MenuItem>
          ))}
        </Mui.TextField>
      </Mui.DialogContent>
      <Mui.DialogActions>
        <Mui.Button onClick={() => onClose(plot)}>Save</Mui.Button>
      </Mui.DialogActions>
    </Mui.Dialog>
  );
}

function MuiPlots({ plots, setPlots, change }) {
  const [isAdding, setAdding] = useState(false);
  const close = (plot) => {
    if (plot) setPlots([...plots, plot]);
    setAdding(false);
  };
  const remove = (plot) => confirm(`Remove ${plot.holder}?`) && setPlots(plots.filter((other) => other !== plot));
  return (
    <div>
      <Mui.Button onClick={() => setAdding(true)}>New plot</Mui.Button>
      <Mui.Table>
        <Mui.TableBody>
          {plots.map((plot, at) => (
            <Mui.TableRow key={at}>
              <Mui.TableCell>
                <Mui.Checkbox checked={!!plot.paid} onChange={(_, paid) => change(plot, { paid })} />
              </Mui.TableCell>
              <Mui.TableCell>{at + 1}</Mui.TableCell>
              <Mui.TableCell>{plot.holder}</Mui.TableCell>
              <Mui.TableCell>{plot.soil}</Mui.TableCell>
              <Mui.TableCell>
                <Mui.Button onClick={() => remove(plot)}>Remove</Mui.Button>
              </Mui.TableCell>
            </Mui.TableRow>
          ))}
        </Mui.TableBody>
      </Mui.Table>
      {isAdding && <NewPlot onClose={close} />}
    </div>
  );
}

function AntPlots({ plots, setPlots, change }) {
  const items = ['Clay', 'Loam', 'Sand'].map((soil) => ({ key: soil, label: `Make it ${soil.toLowerCase()}` }));
  const actions = (_, plot) => (
    <>
      <Dropdown menu={{ items, onClick: ({ key }) => change(plot, { soil: key }) }}>
        <Button type="link">More</Button>
      </Dropdown>
      <Upload showUploadList={false} beforeUpload={(file) => change(plot, { lease: file.name }) ?? false}>
        <Button>Add lease</Button>
      </Upload>
      <Popconfirm title="For good?" onConfirm={() => setPlots(plots.filter((other) => other !== plot))}>
        <Button danger>Delete</Button>
      </Popconfirm>
    </>
  );
  const columns = [{ title: 'Holder', dataIndex: 'holder' }, { title: 'Soil', dataIndex: 'soil' }, { render: actions }];
  return <Table rowKey="holder" columns={columns} dataSource={plots} style={{ width: 640 }} />;
}

function Plots({ first }) {
  const [plots, setPlots] = useState(first);
  window.state.plots = plots;
  const change = (plot, news) => setPlots(plots.map((other) => (other === plot ? { ...plot, ...news } : other)));
  const View = location.hash === '#antd' ? AntPlots : MuiPlots;
  return <View plots={plots} setPlots={setPlots} change={change} />;
}

fetch('/plots.json').then(async (answer) => show(<Plots first={await answer.json()} />));
