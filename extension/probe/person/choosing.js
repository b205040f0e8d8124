// A drop-down or a date field that the person has opened. What it then shows tells whether they have chosen something.

import { CONTROLS, lineage } from '../act/elements.js';
import { readCalendar } from '../act/widgets/calendar.js';
import { ownText } from '../act/widgets/looks.js';
import { look, readMenu, watchMenu } from '../act/widgets/menu.js';
import { readSections, sectionsOf } from '../act/widgets/parts.js';
import { frameOf, isDeclared, isOtherControl, looksLikeTrigger, triggerOf } from '../act/widgets/trigger.js';
import { idOf, nodeOf } from '../capture/ids.js';
import { isSecret } from '../capture/secrets.js';
import { report } from './line.js';

/** @import { Moment } from './line.js' */

const TEXT_FIELD = 'input:is([type=text],[type=search],:not([type]))';
const DAY = /^\d\d?$/;

/**
 * What may open a menu or a calendar when this element is worked.
 * @param {Element} element
 * @returns {Element | undefined}
 */
export function openerAt(element) {
  const near = lineage(element.closest('label')?.control ?? element).slice(0, 5);
  const isOwn = (/** @type {Element} */ each) => near.includes(each) || lineage(element).includes(frameOf(each));
  const triggers = near.map(triggerOf).filter((each) => !each.matches('select') && isOwn(each));
  const isBeside = (/** @type {Element} */ each) => each.matches('button') && dateFieldOf(each);
  const mayOpen = (/** @type {Element} */ each) =>
    !isOtherControl(each) && (each.matches(TEXT_FIELD) || looksLikeTrigger(each) || isBeside(each));
  const opener = triggers.find(isDeclared) ?? triggers.find(mayOpen);
  return opener && !isSecret(opener) ? opener : undefined;
}

/** Whether a press on it is one beside everything. @param {Element} element */
export function isBackdrop(element) {
  const { width, height } = element.getBoundingClientRect();
  return element.matches('html,body') || (width > innerWidth * 0.9 && height > innerHeight * 0.85);
}

/** The field whose calendar the opener shows: itself, or one that it stands beside. @param {Element} opener */
function dateFieldOf(opener) {
  if (opener.matches('input')) return opener;
  const near = lineage(opener)
    .slice(1, 4)
    .filter((outer) => outer.clientHeight < 90);
  const sections = near.find((outer) => outer.role === 'group' && sectionsOf(outer).length > 0);
  return sections ?? near.map((outer) => outer.querySelectorAll(TEXT_FIELD)).find((all) => all.length === 1)?.[0];
}

/** @param {Probe.Menu | null} menu */
const shownBy = (menu) => [...(menu?.trigger?.shown ?? []), menu?.trigger?.field?.[1] ?? ''].filter(Boolean);

/** @param {Probe.Item} item */
const isMarked = (item) => item.isTicked || item.isSelected;

/** @type {(one: Probe.Item, other: Probe.Item) => boolean} */
const isSame = (one, other) => String(one.parts) === String(other.parts);

export class Choosing {
  /** Each with the options that were on offer. @type {[Probe.Item, Probe.Item[]][]} */
  #chosen = [];
  /** @type {string[]} */
  #days = [];
  /** The menu just before the last input, and the option that it was aimed at. */
  #before = /** @type {{ menu: Probe.Menu, item?: Probe.Item } | undefined} */ (undefined);
  /** Something was done in it that `select` or `fill` would not do. */
  #isSpoilt = false;
  #firstDate;

  /**
   * @param {Element} opener
   * @param {Moment} moment From before it was opened.
   * @param {number} group
   */
  constructor(opener, moment, group) {
    this.opener = opener;
    this.moment = moment;
    this.group = group;
    watchMenu({ id: idOf(opener), isList: false });
    this.#firstDate = this.#date();
  }

  /** Whether input at this element works the open menu, or only closes it. @param {Element} element */
  takes(element) {
    const { roots = [], trigger } = look() ?? {};
    const line = lineage(element);
    if (roots.length === 0) return false;
    if (line.some((outer) => roots.includes(outer)) || (trigger && line.includes(frameOf(trigger)))) return true;
    const hasAnswer = this.#chosen.length > 0 || this.#days.length > 0;
    return hasAnswer && isBackdrop(element);
  }

  /** Whether it has had its answer and has closed. */
  isOver() {
    return this.#chosen.length + this.#days.length > 0 && !look()?.roots.length;
  }

  /** Just before a press. @param {Element} hit */
  notePress(hit) {
    this.#dropUnanswered();
    const [menu, calendar, line] = [readMenu(), readCalendar(), lineage(hit)];
    const day = calendar && dayAt(hit, calendar);
    if (day) this.#days.push(day);
    const item = calendar
      ? undefined
      : menu?.items.find(({ id }) => line.includes(/** @type {Element} */ (nodeOf(id))));
    if (!menu || !item) {
      const isInside = menu?.isOpen && look()?.roots.some((root) => line.includes(root));
      const isKnown = [menu?.search, menu?.confirm, menu?.dismiss].some(
        (id) => id && line.includes(/** @type {Element} */ (nodeOf(id))),
      );
      this.#isSpoilt ||= Boolean(
        isInside &&
        !calendar &&
        !isKnown &&
        hit.closest(CONTROLS) &&
        !dateFieldOf(this.opener)?.matches('input,[role=group]'),
      );
      return;
    }
    this.#before = { menu, item };
  }

  /** Just before a key that may choose the option that the page has marked. */
  noteKey() {
    this.#dropUnanswered();
    const menu = readMenu();
    this.#before = menu?.isOpen ? { menu } : undefined;
  }

  /** An option that was pressed and never shown as chosen was a command, or has been unticked. */
  #dropUnanswered() {
    this.#isSpoilt ||= Boolean(this.#before?.item);
    this.#before = undefined;
  }

  report() {
    const about = { moment: this.moment, group: this.group, isSummary: true };
    const field = this.#days.length > 0 && dateFieldOf(this.opener);
    if (field) {
      const isRange = this.#days.length > 1 && (this.#date().match(/\d+/g) ?? []).length >= 6;
      const text = (isRange ? this.#days.slice(-2).sort() : this.#days.slice(-1)).join(' ');
      const id = idOf(field);
      // A time is set by other presses, which a date alone would lose.
      const value = field.matches('input')
        ? !/\d:\d\d/.test(this.#date()) && { text }
        : { sections: readSections({ id }) };
      if (this.#date() !== this.#firstDate && value) report({ fill: [id, value] }, about);
      return;
    }
    this.#findChoice();
    if (this.#chosen.length > 0 && !this.#isSpoilt && !this.#before?.item)
      report({ choose: [idOf(this.opener), this.#chosen] }, about);
  }

  #findChoice() {
    const [before, after] = [this.#before, this.#before && readMenu()];
    if (!before || !after) return;
    const [earlier, shown] = [shownBy(before.menu), shownBy(after)];
    const isMultiple = before.menu.isMultiple || (after.isOpen && before.menu.items.some((each) => each.isTicked));
    const says = (/** @type {string[]} */ texts, /** @type {Probe.Item} */ { parts }) =>
      [parts.join(' '), ...parts].some((words) =>
        texts.some((text) => text === words || text.split(', ').includes(words)),
      );
    const isNowChosen = (/** @type {Probe.Item} */ item) =>
      (after.isOpen &&
        !isMarked(item) &&
        after.items.some((now) => isSame(now, item) && (before.item ? isMarked(now) : now.isTicked))) ||
      (says(shown, item) &&
        (!says(earlier, item) || (Boolean(before.item) && !isMultiple && !after.isOpen && before.menu.hasRoles)));
    const found = (before.item ? [before.item] : before.menu.items).filter(isNowChosen);
    if (found.length !== 1) return;
    const isKept = (/** @type {Probe.Item} */ old) =>
      !isSame(old, found[0]) &&
      (isMultiple || says(shown, old) || after.items.some((now) => isSame(now, old) && isMarked(now)));
    this.#chosen = [...this.#chosen.filter(([old]) => isKept(old)), [found[0], before.menu.items]];
    this.#before = undefined;
  }

  /** All that the date field, or the pair that it belongs to, shows. */
  #date() {
    const field = dateFieldOf(this.opener);
    if (!field?.matches('input')) return field?.textContent ?? '';
    const pair = [...(field.parentElement?.parentElement?.querySelectorAll('input') ?? [])];
    return (pair.length === 2 ? pair : [/** @type {HTMLInputElement} */ (field)]).map((each) => each.value).join(' ');
  }
}

/** A day before or after the calendar's run of days is one of the month before or after. */
function dayAt(/** @type {Element} */ hit, /** @type {Probe.Calendar} */ { year, month, days }) {
  const cell = [hit, ...hit.querySelectorAll('*')].filter((each) => DAY.test(ownText(each)));
  if (cell.length !== 1) return undefined;
  const isAfter = nodeOf(days[0][0])?.compareDocumentPosition(cell[0]) === Node.DOCUMENT_POSITION_FOLLOWING;
  const shift = days.some(([id]) => id === idOf(cell[0])) ? 0 : isAfter ? 1 : -1;
  return new Date(Date.UTC(year, month - 1 + shift, Number(ownText(cell[0])))).toISOString().slice(0, 10);
}
