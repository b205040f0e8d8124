import * as Checkbox from '@radix-ui/react-checkbox';
import * as Code from '@radix-ui/react-one-time-password-field';
import * as RadioGroup from '@radix-ui/react-radio-group';
import * as Select from '@radix-ui/react-select';
import * as Slider from '@radix-ui/react-slider';
import * as Switch from '@radix-ui/react-switch';
import * as ToggleGroup from '@radix-ui/react-toggle-group';
import { FRUIT, Held, ROOMS, show } from './state.jsx';

const square = { display: 'block', width: 20, height: 20, background: 'gray' };
const select = (label, names) => (value, set) => (
  <Select.Root value={value} onValueChange={set}>
    <Select.Trigger aria-label={label}>
      <Select.Value placeholder="Choose" />
      <Select.Icon />
    </Select.Trigger>
    <Select.Portal>
      <Select.Content style={{ background: 'white' }}>
        <Select.Viewport>
          <Select.Group>
            <Select.Label>All</Select.Label>
            {names.map((name) => (
              <Select.Item key={name} value={name}>
                <Select.ItemText>{name}</Select.ItemText>
                <Select.ItemIndicator>✓</Select.ItemIndicator>
              </Select.Item>
            ))}
          </Select.Group>
        </Select.Viewport>
      </Select.Content>
    </Select.Portal>
  </Select.Root>
);
const slider = (more) => (value, set) => (
  <Slider.Root
    value={value}
    onValueChange={set}
    style={{ position: 'relative', display: 'flex', height: 20 }}
    {...more}
  >
    <Slider.Track style={{ flexGrow: 1, background: 'silver' }} />
    {value.map((_, at) => (
      <Slider.Thumb key={at} style={square} />
    ))}
  </Slider.Root>
);

show(
  <>
    <Held name="one" first="">
      {select('One', FRUIT)}
    </Held>
    <Held name="long" first="">
      {select('Long', ROOMS.slice(0, 80))}
    </Held>
    <Held name="heat" first={[0.2]}>
      {slider({ max: 1, step: 0.05, inverted: true })}
    </Held>
    <Held name="span" first={[10, 20]}>
      {slider()}
    </Held>
    <Held name="code" first="">
      {(value, set) => (
        <Code.Root value={value} onValueChange={set}>
          {[1, 2, 3, 4, 5, 6].map((key) => (
            <Code.Input key={key} style={{ width: 24 }} />
          ))}
          <Code.HiddenInput />
        </Code.Root>
      )}
    </Held>
    <Held name="dark" first={false}>
      {(value, set) => <Switch.Root aria-label="Dark" style={square} checked={value} onCheckedChange={set} />}
    </Held>
    <Held name="terms" first={false}>
      {(value, set) => <Checkbox.Root aria-label="Terms" style={square} checked={value} onCheckedChange={set} />}
    </Held>
    <Held name="size" first="S">
      {(value, set) => (
        <RadioGroup.Root value={value} onValueChange={set}>
          {['Small', 'Large'].map((name) => (
            <div key={name}>
              <RadioGroup.Item id={name} value={name[0]} style={square} />
              <label htmlFor={name}>{name}</label>
            </div>
          ))}
        </RadioGroup.Root>
      )}
    </Held>
    <Held name="side" first="left">
      {(value, set) => (
        <ToggleGroup.Root type="single" value={value} onValueChange={set}>
          <ToggleGroup.Item value="left">Left</ToggleGroup.Item>
          <ToggleGroup.Item value="right">Right</ToggleGroup.Item>
        </ToggleGroup.Root>
      )}
    </Held>
  </>,
);
