// The side panel. The session, in Rust, decides what each key and message means; this page carries it out.

import init, { PanelSession } from 'wasm/panel';

import { attendQuestions } from './oversight/question.js';
import { byId } from './shared/dom.js';
import { keepConnected } from './shared/port.js';
import { focusOnClicks } from './terminal/clicks.js';
import { Commands } from './terminal/commands.js';
import { serve, toBlob, withdrawFileRequest } from './terminal/files.js';
import { Header } from './terminal/header.js';
import { keepKeyboard } from './terminal/keyboard.js';
import { PageBar } from './terminal/page-bar.js';
import './terminal/panel.css';
import { PathLinks } from './terminal/paths.js';
import { drawPicture } from './terminal/pictures.js';
import { Screen } from './terminal/screen.js';
import { openTerminal } from './terminal/xterm.js';
import { Toolbar } from './tools/toolbar.js';

const [terminal, { id: windowId = chrome.windows.WINDOW_ID_CURRENT }] = await Promise.all([
  openTerminal(byId('terminal')),
  chrome.windows.getCurrent(),
  init({ module_or_path: 'panel.wasm' }),
]);
const session = new PanelSession(terminal.cols, terminal.rows);
const screen = new Screen(terminal);
const links = new PathLinks(terminal, (word, origin) => send({ type: 'outline', word, ...origin }));
const commands = new Commands(session, update, (message) => send(message));
const header = new Header(() => {
  terminal.input('\x03');
  terminal.focus();
});
const keyboard = keepKeyboard(terminal, windowId, (data) => update(() => session.input(data)));
const pageBar = new PageBar(windowId, {
  onShow(isInThisWindow) {
    terminal.focus();
    return isInThisWindow ? keyboard.expectLoss() : keyboard.giveUp();
  },
  onClosed: (tab) => update(() => session.note_closed_tab(tab)),
});
const send = keepConnected('client', {
  onOpen: () => update(() => session.connect(windowId)),
  onMessage: (text) => update(() => session.receive(text)),
  onClose: () => update(() => session.disconnect()),
});

/**
 * One handler for each `Effect` of session.rs.
 * @type {Record<string, (effect: any) => void>}
 */
const handlers = {
  send: ({ message }) => send(message),
  print: ({ text }) => screen.print(text),
  clear: () => screen.clear(),
  image: ({ mime, data }) => screen.afterOutput(() => drawPicture(terminal, screen, toBlob(data, mime))),
  origin: ({ cwd, line }) => screen.afterOutput(() => links.begin({ cwd, line })),
  waiting({ message }) {
    header.begin(message);
    commands.noteActivity(message);
  },
  progress({ message }) {
    header.progress(message);
    commands.noteActivity(message);
  },
  answer: ({ number, answer }) => commands.noteAnswer(number, answer),
  page: ({ page }) => pageBar.follow(page),
  finished({ cwd, succeeded }) {
    screen.afterOutput(() => links.end(cwd));
    header.finish();
    withdrawFileRequest();
    commands.noteEnd(cwd, succeeded);
  },
  async ask({ ask_id, ask }) {
    const result = await serve(ask).then(
      (value) => ({ Ok: value }),
      (error) => ({ Err: error.message }),
    );
    send({ type: 'answer', ask_id, result });
  },
};

/** @param {() => void} change */
function update(change) {
  change();
  const { effects, frame } = JSON.parse(session.update());
  for (const effect of effects) handlers[effect.type](effect);
  screen.show(frame);
}

new Toolbar(commands, pageBar);
focusOnClicks(terminal);
terminal.onResize(({ cols, rows }) => update(() => session.resize(cols, rows)));
terminal.focus();
attendQuestions({ isPanel: true });
