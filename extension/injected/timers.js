// Runs in the page's own world for the length of one action, and tells the probe of the short timers that the action
// has started. That is how a debounce or a delayed menu is waited for without any fixed sleep.

(() => {
  /** A later timer is a time-out or the end of a toast, not the answer to an action. */
  const LONGEST_MS = 600;
  /** Frameworks run their effects a task or two after the event. */
  const AFTER_INPUT_MS = 30;
  /** A longer chain of timers is a clock or an animation. */
  const GENERATIONS = 3;
  const INPUTS =
    'pointerover pointermove pointerdown pointerup keydown keyup input change focus blur scroll wheel drop'.split(' ');

  dispatchEvent(new Event('domshell-timers-end'));
  const { setTimeout: set, clearTimeout: clear } = window;
  const stop = new AbortController();
  /** Each timer's delay. @type {Map<unknown, number>} */
  const pending = new Map();
  let lastInput = -Infinity;
  let generation = 0;
  const shortest = () => {
    let least = Infinity;
    for (const delay of pending.values()) if ((least = Math.min(least, delay)) === 0) break;
    return least;
  };
  const announce = () => dispatchEvent(new CustomEvent('domshell-timers', { detail: shortest() }));

  const watchedSet = new Proxy(set, {
    apply(_, self, [callback, delay, ...rest]) {
      const isCaused =
        generation > 0 || window.event instanceof UIEvent || performance.now() - lastInput < AFTER_INPUT_MS;
      const isWatched = isCaused && lastInput > 0 && generation < GENERATIONS && !stop.signal.aborted;
      if (!isWatched || typeof callback !== 'function' || delay > LONGEST_MS) {
        return Reflect.apply(set, self, [callback, delay, ...rest]);
      }
      const own = generation + 1;
      const run = () => {
        generation = own;
        try {
          callback.apply(window, rest);
        } finally {
          generation = 0;
          pending.delete(id);
          if (!stop.signal.aborted) announce();
        }
      };
      const id = Reflect.apply(set, self, [run, delay]);
      pending.set(id, Number(delay) || 0);
      announce();
      return id;
    },
  });
  const watchedClear = new Proxy(clear, {
    apply(_, self, [id]) {
      if (pending.delete(id)) announce();
      return Reflect.apply(clear, self, [id]);
    },
  });

  const listening = { capture: true, passive: true, signal: stop.signal };
  for (const type of INPUTS) addEventListener(type, () => (lastInput = performance.now()), listening);
  // What hovering on the way to a click started, such as a tooltip, is no answer to the click.
  const forget = () => {
    pending.clear();
    announce();
  };
  addEventListener('pointerdown', forget, listening);
  const end = () => {
    stop.abort();
    if (window.setTimeout === watchedSet) window.setTimeout = set;
    if (window.clearTimeout === watchedClear) window.clearTimeout = clear;
  };
  addEventListener('domshell-timers-end', end, listening);
  Object.assign(window, { setTimeout: watchedSet, clearTimeout: watchedClear });
})();
