// For tests that judge an action by what the page saw.

import assert from 'node:assert/strict';
import { useBrowser } from './browser.js';

/** Gives every page `saw(word)`. A frame passes its words to the top. */
const RECORDER = `<script>
  window.seen = [];
  window.saw = (word) => void (window === top ? seen.push(word) : top.postMessage(word, '*'));
  onmessage = (event) => saw(event.data);
</script>`;

export function useActing(options) {
  const { browser, site } = useBrowser(options);
  const page = (html) => site.page(RECORDER + html);
  return {
    browser,
    site,
    page,
    otherSitePage: (html) => site.otherPage(RECORDER + html),
    show: (html) => browser.ok(`navigate ${page(html)}`),
    saw: async (words) => assert.equal(await browser.ok(`js 'seen.join(" ")'`), words),
  };
}
