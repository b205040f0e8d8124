// Reads the calendar that a date field has opened.

import { idOf } from '../../capture/ids.js';
import { isDisabled } from '../elements.js';
import { classesOf, drawnIn, hasPointer, isIcon, ownText, textsOf } from './looks.js';
import { look } from './menu.js';
import { outermost } from './trigger.js';

const SHORTEST_MONTH = 28;
const TURNS = /prev|next|back|forward/i;

/** @type {Probe.Method<'readCalendar'>} */
export function readCalendar() {
  const drawn = (look()?.roots ?? []).flatMap(drawnIn);
  const days = firstMonth(drawn.filter((element) => /^\d\d?$/.test(ownText(element))));
  if (!days) return null;
  const { top } = days[0].getBoundingClientRect();
  const above = drawn.filter((element) => element.getBoundingClientRect().bottom <= top + 1);
  const heading = above.map(headingText).join(' ');
  const [year, month] = [heading.match(/(?<!\d)\d{4}(?!\d)/)?.[0], monthIn(heading)];
  if (!year || !month) return null;
  const yearField = above.find(
    (element) => element.matches('input:read-write,select') && headingText(element) === year,
  );
  return {
    year: Number(year),
    month,
    days: days.map((day) => [idOf(day), isOff(day)]),
    arrows: arrowsAmong(above).map(idOf),
    yearField: yearField ? idOf(yearField) : null,
  };
}

/** The first run from 1 to the end of a month. Week numbers may stand in between. @param {Element[]} cells */
function firstMonth(cells) {
  const numbered = cells.map((cell) => ({ cell, day: Number(ownText(cell)), ...placeOf(cell) }));
  const columns = [...new Set(numbered.map(({ column }) => column))].sort((a, b) => a - b);
  const inGrid = columns.length === 8 ? numbered.filter(({ column }) => column !== columns[0]) : numbered;
  for (const [start, { day }] of inGrid.entries()) {
    if (day !== 1) continue;
    const length = inGrid.slice(start).findIndex((each, at) => each.day !== at + 1);
    const run = inGrid.slice(start, length < 0 ? undefined : start + length);
    const isGrid = new Set(run.map(({ column }) => column)).size >= 7;
    if (run.length >= SHORTEST_MONTH && run.length <= 31 && isGrid) return run.map(({ cell }) => cell);
  }
  return undefined;
}

/** @param {Element} cell */
function placeOf(cell) {
  const { x, width } = cell.getBoundingClientRect();
  return { column: Math.round((x + width / 2) / 4) };
}

/** @param {Element} element */
function headingText(element) {
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  if (element instanceof HTMLInputElement) return /^\d{4}$/.test(element.value) ? element.value : '';
  return isIcon(element) ? '' : ownText(element);
}

/** From 1. The names are those of the page's language, the browser's or English. @param {string} heading */
function monthIn(heading) {
  const bare = (/** @type {string} */ text) => text.toLowerCase().replaceAll('.', '');
  const languages = [document.documentElement.lang, navigator.language, 'en'].filter((tag) =>
    /^[a-z]{2,3}(-[A-Z]{2})?$/i.test(tag),
  );
  for (const language of languages) {
    const formats = /** @type {const} */ (['long', 'short']).map(
      (month) => new Intl.DateTimeFormat(language, { month }),
    );
    const places = Array.from({ length: 12 }, (_, index) => {
      const names = formats.map((format) => bare(format.format(new Date(2000, index, 15))));
      const at = bare(heading).search(new RegExp(`(?<![a-z\\d])(${names.join('|')})(?![a-z])`));
      return at < 0 ? Infinity : at;
    });
    const first = Math.min(...places);
    if (Number.isFinite(first)) return places.indexOf(first) + 1;
  }
  return undefined;
}

/** @param {Element} day */
function isOff(day) {
  const { cursor, pointerEvents } = getComputedStyle(day);
  const isCalledSo = [day, day.parentElement].some((each) => each && /disabled($|\s)/.test(classesOf(each)));
  return isDisabled(day) || isCalledSo || cursor === 'not-allowed' || pointerEvents === 'none';
}

/** What may turn the page, from left to right. @param {Element[]} elements */
function arrowsAmong(elements) {
  const clickable = elements.filter((each) => each.matches('button,a,[role=button]') || hasPointer(each));
  const saysSo = (/** @type {Element} */ each) =>
    TURNS.test(`${each.ariaLabel} ${each.getAttribute('title')} ${classesOf(each).replace(/\S*background\S*/gi, '')}`);
  const isBare = (/** @type {Element} */ each) =>
    !each.matches('input,select,option') && !/[\p{L}\d]/u.test(textsOf(each).join(''));
  const named = clickable.filter(saysSo);
  return outermost(named.length > 0 ? named : clickable.filter(isBare))
    .filter((arrow) => !isDisabled(arrow))
    .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x);
}
