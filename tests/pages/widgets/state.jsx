// Every widget here is controlled, and `window.state` has what its component last reported.

import { useState } from 'react';
import { createRoot } from 'react-dom/client';

window.state = {};

/** `children` draws the widget from its value and a setter. Its wrapper has the id `NAME-box`. */
export function Held({ name, first, children }) {
  const [value, setValue] = useState(first);
  window.state[name] = value;
  return (
    <div id={`${name}-box`} style={{ margin: 14, width: 330 }}>
      {children(value, setValue)}
    </div>
  );
}

export function show(widgets) {
  createRoot(document.querySelector('main')).render(<div style={{ display: 'flex', flexWrap: 'wrap' }}>{widgets}</div>);
}

export const FRUIT = ['Apple', 'Pear drop', 'Pear', 'Plum'];
export const ROOMS = Array.from({ length: 300 }, (_, at) => `Room ${at + 1}`);
export const asOptions = (labels) => labels.map((label, at) => ({ label, value: `v${at}` }));
