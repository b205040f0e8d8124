import {
  Autocomplete,
  Checkbox,
  FormControlLabel,
  ListSubheader,
  MenuItem,
  Radio,
  RadioGroup,
  Slider,
  Switch,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
} from '@mui/material';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { DatePicker } from '@mui/x-date-pickers/DatePicker';
import { DateTimePicker } from '@mui/x-date-pickers/DateTimePicker';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import { FRUIT, Held, ROOMS, show } from './state.jsx';

const items = FRUIT.map((name) => (
  <MenuItem key={name} value={name}>
    {name}
  </MenuItem>
));
const select = (label, more) => (value, set) => (
  <TextField
    select
    fullWidth
    label={label}
    value={value}
    onChange={(event) => set(event.target.value)}
    slotProps={{ select: more }}
  >
    <ListSubheader>Fruit</ListSubheader>
    {items}
  </TextField>
);
const complete = (label, more) => (value, set) => (
  <Autocomplete
    options={ROOMS}
    value={value}
    onChange={(_, next) => set(next)}
    renderInput={(props) => <TextField {...props} label={label} />}
    {...more}
  />
);
const tick = (label, Control) => (value, set) => (
  <FormControlLabel label={label} control={<Control checked={value} onChange={(_, next) => set(next)} />} />
);

show(
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <Held name="one" first="">
      {select('One')}
    </Held>
    <Held name="many" first={['Apple']}>
      {select('Many', { multiple: true })}
    </Held>
    <Held name="room" first="Room 2">
      {complete('Room')}
    </Held>
    <Held name="rooms" first={['Room 2']}>
      {complete('Rooms', { multiple: true })}
    </Held>
    <Held name="heat" first={20}>
      {(value, set) => <Slider aria-label="Heat" step={5} value={value} onChange={(_, next) => set(next)} />}
    </Held>
    <Held name="span" first={[10, 20]}>
      {(value, set) => <Slider value={value} onChange={(_, next) => set(next)} />}
    </Held>
    <Held name="day" first={null}>
      {(_, set) => <DatePicker label="Day" onChange={(next) => set(next?.format('YYYY-MM-DD'))} />}
    </Held>
    <Held name="moment" first={null}>
      {(_, set) => <DateTimePicker label="Moment" onChange={(next) => set(next?.format('YYYY-MM-DD HH:mm'))} />}
    </Held>
    <Held name="dark" first={false}>
      {tick('Dark', Switch)}
    </Held>
    <Held name="terms" first={false}>
      {tick('Terms', Checkbox)}
    </Held>
    <Held name="size" first="S">
      {(value, set) => (
        <RadioGroup row value={value} onChange={(_, next) => set(next)}>
          <FormControlLabel value="S" label="Small" control={<Radio />} />
          <FormControlLabel value="L" label="Large" control={<Radio />} />
        </RadioGroup>
      )}
    </Held>
    <Held name="side" first="left">
      {(value, set) => (
        <ToggleButtonGroup exclusive value={value} onChange={(_, next) => set(next)}>
          <ToggleButton value="left">Left</ToggleButton>
          <ToggleButton value="right">Right</ToggleButton>
        </ToggleButtonGroup>
      )}
    </Held>
  </LocalizationProvider>,
);
