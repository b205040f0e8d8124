// axe-core for the probe's world. Only an audit puts it into a frame.

import axe from 'axe-core';

// The engine carries results between frames. By itself axe would take orders from any page's messages.
axe.frameMessenger({ open() {}, post: () => false });
globalThis.domshellAxe = axe;
