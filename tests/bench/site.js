// The pages that the tools are measured on.

import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MINIWOB } from '../support/miniwob.js';
import { serve } from '../support/server.js';
import { enliven, SHEET } from './live-page.js';

const SMALL_TO_LARGE = ['ars-1', 'wikipedia', 'wikipedia-2'];
export const TIMED_PAGES = process.env.BENCH_PAGES?.split(',') ?? SMALL_TO_LARGE;
export const NEEDED_PAGES = [...new Set([...SMALL_TO_LARGE, ...TIMED_PAGES, 'wikipedia-4'])];

export const BUTTON = { role: 'button', label: 'Bench' };
/** The last thing in every page, so a snapshot that has it is whole. */
export const LAST_WORDS = 'End of the page';

/** Added to every page: a button whose click changes a little, and word to the server once the page has loaded. */
const ADDITION = `<div style="position:fixed;top:40%;left:40%;z-index:2147483647;background:#fff">
  <button onclick="this.nextSibling.textContent = 'Pressed ' + ++pressed + ' times'">Bench</button><button>Idle</button></div>
  <p>${LAST_WORDS}</p><script>pressed = 0; addEventListener('load', () => fetch('/loaded'))</script>`;

const START_EPISODE = `<script>addEventListener('load', () => {
  Math.seedrandom('bench'); core.EPISODE_MAX_TIME = 1e6; core.startEpisodeReal();
  const end = core.endEpisode; core.endEpisode = (reward, ...rest) => { fetch('/score?' + reward); end(reward, ...rest); };
  fetch('/goal?' + encodeURIComponent(core.getUtterance()));
})</script>`;

export async function serveBench(folder) {
  const news = new EventEmitter();
  const tell = (request, response) => {
    const [path, query = ''] = request.url.split('?');
    news.emit(path, decodeURIComponent(query));
    response.end();
  };
  const routes = { '/loaded': tell, '/score': tell, '/goal': tell, '/live.css': SHEET };
  const site = await serve(routes, { '/tasks/': join(import.meta.dirname, 'pages'), '/wob/': MINIWOB });
  const html = (name) => readFileSync(join(folder, `${name}.html`), 'utf8');
  return {
    ...site,
    /** What the page next says at `/loaded`, `/score` or `/goal`. */
    next: async (path) => (await once(news, path, { signal: AbortSignal.timeout(120_000) }))[0],
    saved(name, copies = 1) {
      routes[`/${name}-${copies}.html`] = html(name).repeat(copies) + ADDITION;
      return `${site.url}/${name}-${copies}.html`;
    },
    live(name) {
      routes[`/${name}-live.html`] = enliven(html(name), `${site.otherUrl}/live.css`) + ADDITION;
      return `${site.url}/${name}-live.html`;
    },
    /** Like `page`, with the button and the last words of a saved page. */
    made: (body) => site.page(body + ADDITION),
    /** Takes a tool to a page that goes on to `url` by itself once the tool has answered, so that it cannot work ahead. */
    async loadUnseen(tool, url) {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      routes['/go'] = (_, response) => released.then(() => response.end());
      await tool.navigate(site.page(`<script>fetch('/go').then(() => location.replace('${url}'))</script>`));
      await Promise.all([this.next('/loaded'), release()]);
    },
    miniwob(task) {
      routes[`/wob/miniwob/${task}.html`] =
        readFileSync(join(MINIWOB, 'miniwob', `${task}.html`), 'utf8') + START_EPISODE;
      return `${site.url}/wob/miniwob/${task}.html`;
    },
  };
}
