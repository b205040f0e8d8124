// Seeded style sheets over the few tags, classes and attributes that tests/pages/tree/restless.html is made of.

/** Gives whole numbers below `count`. */
export function seeded(seed) {
  return (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
}

const TAGS = ['div', 'span', 'p', 'b', 'input', 'button'];
const CLASSES = ['.a', '.b', '.c', '.d', '.rare', String.raw`.sm\:e`, String.raw`.\32 x`];
const ATTRIBUTES = ['[data-on]', '[aria-expanded=true]', '[hidden]', '#one', '[style*=opacity]'];
const PSEUDO_CLASSES = `:hover :hover :focus :focus-within :checked :disabled :enabled :empty :first-child :last-child
  :only-child :nth-child(2n+1) :nth-last-child(2) :first-of-type :placeholder-shown :valid :target :dir(rtl)`.split(
  /\s+/,
);
const DECLARATIONS = [
  'display: none',
  'display: block',
  'display: inline',
  'display: inline-block',
  'visibility: hidden',
  'visibility: visible',
  'visibility: var(--seen, visible)',
  '--seen: hidden',
  'text-transform: uppercase',
  'white-space: pre',
  'cursor: pointer',
  'margin-left: 8px',
  'text-decoration: line-through',
  'container-type: inline-size',
  'opacity: 0.5',
  'animation: blink 100s paused',
  'animation: variable 100s paused',
  'transition: visibility 100s, display 100s allow-discrete',
];
const CONDITIONS = [
  '@media (max-width: 700px)',
  '@container (max-width: 200px)',
  '@container style(--seen: hidden)',
  '@layer low',
  '@scope (.a) to (.b)',
];

export function randomRules(random, count) {
  const pick = (items) => items[random(items.length)];
  const compound = (depth) => {
    const start = pick([pick(TAGS), pick(CLASSES), pick(CLASSES), pick(ATTRIBUTES), '']);
    const nested = () =>
      pick([
        () => `:not(${complex(1)})`,
        () => `:is(${complex(1)}, ${compound(1)})`,
        () => `:has(${pick(['', '> ', '+ ', '~ '])}${complex(1)})`,
        () => `:nth-child(2 of ${compound(1)})`,
      ])();
    return start + (depth === 0 && random(4) === 0 ? nested() : !start || random(3) === 0 ? pick(PSEUDO_CLASSES) : '');
  };
  const complex = (depth) =>
    Array.from({ length: random(3 - depth) }, () => compound(depth) + pick([' ', ' > ', ' + ', ' + ', ' ~ '])).join(
      '',
    ) + compound(depth);
  const rule = () => {
    const selector = random(2) === 0 ? `#soil ${complex(0)}` : `${complex(0)}:where(#soil *)`;
    return pick([
      () => `${selector} { ${pick(DECLARATIONS)} }`,
      () => `${selector} { ${pick(DECLARATIONS)} }`,
      () => `${selector} { ${pick(DECLARATIONS)} }`,
      () => `${selector}::after { content: ${pick(['"!"', 'attr(data-on)'])} }`,
      () => `${selector} { ${pick(['& ', '& + ', '& > '])}${compound(1)} { ${pick(DECLARATIONS)} } }`,
      () => `${pick(CONDITIONS)} { ${selector} { ${pick(DECLARATIONS)} } }`,
    ])();
  };
  return Array.from({ length: count }, rule);
}

/** What the random rules build on. */
export const STANDING_RULES = `@keyframes blink { from, 50% { visibility: visible } 51%, to { visibility: hidden } }
  @keyframes variable { from, 50% { --seen: visible } 51%, to { --seen: hidden } }
  div.c { container-type: inline-size } @container (max-width: 200px) { p.a { text-transform: uppercase } }
  div.d { animation: variable 100s paused; visibility: var(--seen, visible) }`;
