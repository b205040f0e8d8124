// What nearly every live site has and a saved page lacks: a style sheet from another host, a spinner and a clock.

import assert from 'node:assert/strict';

export const CLOCK = /Time now \d\d:\d\d:\d\d/;
export const TICK_MS = 1000;

const BASE_RULES = `
  body { font: 15px/1.5 sans-serif; color: #202122 }
  h1, h2, h3 { font-family: serif; margin: 1em 0 0.25em }
  p { margin: 0.5em 0 }
  ul > li, ol > li { margin-bottom: 0.1em }
  a { color: #36c; text-decoration: none }
  a:hover, a:focus-visible { text-decoration: underline }
  table { border-collapse: collapse }
  th, td { padding: 0.2em 0.4em }
  @media (max-width: 720px) { body { font-size: 14px } }
  .live-spinner { width: 16px; height: 16px; border: 3px solid #ccc; border-top-color: #36c; border-radius: 50%;
    animation: live-turn 1s linear infinite }
  @keyframes live-turn { to { transform: rotate(1turn) } }`;

/** As in a framework's sheet, most rules are for components that this page does not use. */
const componentRules = (_, at) => `
  .kit-${at} { display: flex; align-items: center; gap: ${at % 12}px; padding: ${at % 7}px ${at % 16}px; border: 1px solid #c8ccd1 }
  .kit-${at} > .kit-title { font-size: ${12 + (at % 9)}px; font-weight: 600; line-height: 1.25; white-space: nowrap }
  .kit-${at}:hover { background-color: hsl(${at} 40% 96%); box-shadow: 0 1px 2px rgb(0 0 0 / 20%) }
  .kit-${at}.is-closed .kit-body { display: none }
  @media (min-width: ${[576, 768, 992, 1200][at % 4]}px) { .kit-${at}-wide { flex: 0 0 auto; width: ${at % 100}% } }`;

/** About 1,500 rules in 130 kB. */
export const SHEET = BASE_RULES + Array.from({ length: 300 }, componentRules).join('');

const SPINNER_AND_CLOCK = `<div style="position:fixed;top:8px;right:8px;background:#fff">
  <div class="live-spinner"></div><p id="live-clock"></p></div><script>{
  const tick = () => (document.getElementById('live-clock').textContent = 'Time now ' + new Date().toTimeString().slice(0, 8));
  tick(); setInterval(tick, ${TICK_MS}) }</script>`;

export const enliven = (html, sheetUrl) =>
  html.replace('</head>', `<link rel="stylesheet" href="${sheetUrl}"></head>`) + SPINNER_AND_CLOCK;

/** The spinner turns only if the sheet applies. */
export async function assertLive(page) {
  const found = await page.evaluate(() => {
    const isClosed = (sheet) => {
      try {
        return !sheet.cssRules;
      } catch {
        return true;
      }
    };
    return {
      sheetIsClosed: [...document.styleSheets].some((sheet) => sheet.href?.endsWith('/live.css') && isClosed(sheet)),
      spinner: document.querySelector('.live-spinner').getAnimations()[0]?.playState,
    };
  });
  assert.deepEqual(found, { sheetIsClosed: true, spinner: 'running' });
}
