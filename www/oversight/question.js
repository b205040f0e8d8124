import { create } from '../shared/dom.js';
import { keepConnected } from '../shared/port.js';
import './question.css';
import { describeQuestion } from './topics.js';

/** @import { Answer, Question } from './topics.js' */

/** A click that was meant for something else must not land on an answer. */
const ARMING_MS = 600;

/**
 * Shows the engine's questions. None takes the focus, since somebody may be typing.
 * @param {{ isPanel: boolean, onNone?: () => void }} page `onNone` is called when there is nothing to ask.
 */
export function attendQuestions({ isPanel, onNone }) {
  /** @type {{ id: number, remove: () => void } | null} */
  let shown = null;
  const show = (/** @type {Question | null | undefined} */ question) => {
    if (question === undefined || (question && question.id === shown?.id)) return;
    shown?.remove();
    shown = question && {
      id: question.id,
      remove: openCard(question, (answer) => send({ type: 'answer', id: question.id, answer })),
    };
    if (!question) onNone?.();
  };
  const send = keepConnected('oversight', {
    onOpen: () => send({ type: 'attend', is_panel: isPanel }),
    onMessage: (text) => show(JSON.parse(text).question),
    onClose: () => show(null),
  });
}

/**
 * @param {Question} question
 * @param {(answer: Answer) => void} answer
 * @returns {() => void} Takes the card away.
 */
function openCard(question, answer) {
  const { heading, details, answers } = describeQuestion(question);
  // Tab reaches only the refusal, so that no run of ordinary typing can allow anything.
  const buttons = answers.map(([value, label]) => {
    const allows = value !== 'no';
    return create('button', { disabled: allows, tabIndex: allows ? -1 : 0, onclick: () => answer(value) }, label);
  });
  const countdown = create('span', { className: 'countdown' });
  const card = create(
    'dialog',
    { id: 'question', className: question.type, open: true, role: 'alertdialog', ariaLabel: heading },
    create('h2', { role: 'alert' }, heading),
    details,
    create('div', { className: 'buttons', role: 'toolbar', ariaLabel: 'Answers' }, countdown, ...buttons),
  );
  /** @type {EventTarget | null} */
  let cameFrom = null;
  card.addEventListener('focusin', ({ relatedTarget }) => (cameFrom ??= relatedTarget));
  card.onkeydown = ({ key, target }) => {
    if (key === 'Escape') answer('no');
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
    if (step) buttons[buttons.findIndex((button) => button === target) + step]?.focus();
  };
  // Before the terminal, from which Shift-Tab leads to it.
  const main = document.querySelector('main');
  document.body.insertBefore(card, main);

  const count = () => {
    if (question.type !== 'command') return;
    countdown.textContent = `Denied in ${Math.max(Math.ceil((question.expires - Date.now()) / 1000), 0)} s`;
  };
  const timer = setInterval(count, 250);
  count();
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), ARMING_MS);
  return () => {
    clearInterval(timer);
    if (card.contains(document.activeElement) && cameFrom instanceof HTMLElement) cameFrom.focus();
    card.remove();
  };
}
