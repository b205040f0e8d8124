// Choices.js and flatpickr, which dress native fields.

import Choices from 'choices.js';
import 'choices.js/public/assets/styles/choices.css';
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';

const fruit = ['Apple', 'Pear drop', 'Pear', 'Plum'].map((name) => `<option>${name}</option>`).join('');
const rooms = Array.from({ length: 300 }, (_, at) => `<option>Room ${at + 1}</option>`).join('');
const fields = {
  one: `<select id="one"><option value="">Choose</option><optgroup label="Fruit">${fruit}</optgroup></select>`,
  fixed: `<select id="fixed">${fruit}</select>`,
  many: `<select id="many" multiple>${fruit.replace('<option', '<option selected')}</select>`,
  room: `<select id="room">${rooms}</select>`,
  day: '<input id="day" aria-label="Day">',
  worded: '<input id="worded">',
  stay: '<input id="stay" aria-label="Stay">',
};
document.querySelector('main').innerHTML = Object.entries(fields)
  .map(([name, html]) => `<div id="${name}-box" style="width:330px;margin:14px">${html}</div>`)
  .join('');

window.state = {};
const choices = {
  one: {},
  fixed: { searchEnabled: false },
  many: { removeItemButton: true },
  room: { renderChoiceLimit: 10 },
};
for (const [name, options] of Object.entries(choices)) {
  const widget = new Choices(`#${name}`, options);
  Object.defineProperty(window.state, name, { enumerable: true, get: () => widget.getValue(true) });
}
const pickers = {
  day: { dateFormat: 'd.m.Y', maxDate: '31.12.2035' },
  worded: { altInput: true, allowInput: true },
  stay: { mode: 'range' },
};
for (const [name, options] of Object.entries(pickers)) {
  const widget = flatpickr(`#${name}`, options);
  const get = () => widget.selectedDates.map((day) => flatpickr.formatDate(day, 'Y-m-d')).join(' ');
  Object.defineProperty(window.state, name, { enumerable: true, get });
}
