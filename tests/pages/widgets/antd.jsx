import { AutoComplete, Checkbox, DatePicker, Input, Radio, Segmented, Select, Slider, Switch } from 'antd';
import { FRUIT, Held, ROOMS, asOptions, show } from './state.jsx';

const wide = { width: '100%' };
const select = (label, options, more) => (value, set) => (
  <Select
    aria-label={label}
    placeholder="Choose"
    style={wide}
    options={options}
    value={value}
    onChange={set}
    {...more}
  />
);
const search = { showSearch: { optionFilterProp: 'label' } };
const groups = [
  { label: 'Fruit', options: asOptions(FRUIT) },
  {
    label: 'Roots',
    options: [
      { label: 'Beet', value: 'beet' },
      { label: 'Yam', value: 'yam', disabled: true },
    ],
  },
];
const iso = (day) => day.format('YYYY-MM-DD');

show(
  <>
    <Held name="one">{select('One', asOptions(FRUIT))}</Held>
    <Held name="many" first={['v0']}>
      {select('Many', asOptions(FRUIT), { mode: 'multiple', ...search })}
    </Held>
    <Held name="found">{select('Found', asOptions(ROOMS), search)}</Held>
    <Held name="long">{select('Long', asOptions(ROOMS))}</Held>
    <Held name="grouped">{select('Grouped', groups)}</Held>
    <Held name="hinted" first="">
      {(value, set) => (
        <AutoComplete
          aria-label="Hinted"
          style={wide}
          value={value}
          onChange={set}
          options={FRUIT.filter((name) => value && name.toLowerCase().startsWith(value.toLowerCase())).map((name) => ({
            value: name,
          }))}
        />
      )}
    </Held>
    <Held name="heat" first={20}>
      {(value, set) => <Slider ariaLabelForHandle="Heat" value={value} onChange={set} />}
    </Held>
    <Held name="price" first={0}>
      {(value, set) => <Slider ariaLabelForHandle="Price" max={10000} value={value} onChange={set} />}
    </Held>
    <Held name="span" first={[10, 20]}>
      {(value, set) => <Slider range step={5} value={value} onChange={set} />}
    </Held>
    <Held name="day">
      {(_, set) => (
        <DatePicker
          aria-label="Day"
          format="DD/MM/YYYY"
          disabledDate={(day) => day.date() === 13}
          onChange={(day) => set(iso(day))}
        />
      )}
    </Held>
    <Held name="stay">{(_, set) => <DatePicker.RangePicker onChange={(days) => set(days.map(iso))} />}</Held>
    <Held name="code" first="">
      {(_, set) => <Input.OTP onChange={set} />}
    </Held>
    <Held name="dark" first={false}>
      {(value, set) => <Switch aria-label="Dark" checked={value} onChange={set} />}
    </Held>
    <Held name="terms" first={false}>
      {(value, set) => (
        <Checkbox checked={value} onChange={(event) => set(event.target.checked)}>
          Terms
        </Checkbox>
      )}
    </Held>
    <Held name="size" first="Small">
      {(value, set) => (
        <Radio.Group
          optionType="button"
          options={['Small', 'Large']}
          value={value}
          onChange={(event) => set(event.target.value)}
        />
      )}
    </Held>
    <Held name="side" first="Left">
      {(value, set) => <Segmented options={['Left', 'Right']} value={value} onChange={set} />}
    </Held>
  </>,
);
