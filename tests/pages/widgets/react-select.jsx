import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import CreatableSelect from 'react-select/creatable';
import { FRUIT, Held, ROOMS, asOptions, show } from './state.jsx';

const select =
  (label, more, Kind = Select) =>
  (_, set) => (
    <Kind
      aria-label={label}
      options={asOptions(FRUIT)}
      onChange={(next) => set(next?.label ?? next?.map((one) => one.label))}
      {...more}
    />
  );
const loadOptions = (text, give) => void setTimeout(give, 700, asOptions(ROOMS.filter((name) => name.includes(text))));
const groups = [
  { label: 'Fruit', options: asOptions(FRUIT) },
  { label: 'Roots', options: [{ label: 'Beet', value: 'beet' }] },
];

show(
  <>
    <Held name="one">{select('One', { isClearable: true })}</Held>
    <Held name="many">{select('Many', { isMulti: true, defaultValue: asOptions(FRUIT).slice(0, 1) })}</Held>
    <Held name="fixed">{select('Fixed', { isSearchable: false, menuPortalTarget: document.body })}</Held>
    <Held name="grouped">{select('Grouped', { options: groups })}</Held>
    <Held name="late">{select('Late', { loadOptions }, AsyncSelect)}</Held>
    <Held name="open">{select('Open', {}, CreatableSelect)}</Held>
  </>,
);
