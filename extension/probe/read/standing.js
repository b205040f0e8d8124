// How an element stands among the layers of its page, for choosing between several that show the same words.

import { elementOf, lineage } from '../act/elements.js';
import { stackAt } from '../capture/overlay.js';
import { isFoldedAway } from './sight.js';

/** @type {Probe.Method<'standingOf'>} */
export function standingOf({ id }) {
  const element = elementOf(id);
  const line = lineage(element);
  const { right, bottom } = element.getBoundingClientRect();
  const isParked = right + scrollX < 0 && document.dir !== 'rtl';
  const isFadedLayer = (/** @type {Element} */ outer) => {
    const { opacity, pointerEvents, position } = getComputedStyle(outer);
    return opacity === '0' && pointerEvents === 'none' && position === 'fixed';
  };
  if (isFoldedAway(element) || line.some(isFadedLayer) || (isParked && bottom > 0)) return 'away';
  if (line.slice(1).some(isPopup)) return 'raised';
  return line.slice(1).some(isDrawer) ? 'docked' : 'level';
}

/**
 * A fixed box over other content. Only its having just opened tells it from a bar.
 * @param {Element} box
 */
function isDrawer(box) {
  const { position, backgroundColor } = getComputedStyle(box);
  const { width, height } = box.getBoundingClientRect();
  return (
    position === 'fixed' && backgroundColor !== 'rgba(0, 0, 0, 0)' && width * height < innerWidth * innerHeight * 0.7
  );
}

/**
 * A menu or dialog: a box of its own that floats over other content, and is not docked as a bar or a sidebar is.
 * @param {Element} box
 */
function isPopup(box) {
  const { position, backgroundColor, boxShadow, borderTopWidth, opacity } = getComputedStyle(box);
  if (!/absolute|fixed/.test(position) || opacity === '0') return false;
  if (box.matches('dialog,[role=dialog],[role=alertdialog],[role=menu],[role=listbox],:popover-open')) return true;
  const { left, right, top, bottom } = box.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const edges = [left <= 0, top <= 0, right >= clientWidth, bottom >= clientHeight].filter(Boolean).length;
  const isDrawn = backgroundColor !== 'rgba(0, 0, 0, 0)' && (boxShadow !== 'none' || borderTopWidth !== '0px');
  const holdsList = box.querySelector(':scope > :is([role=menu],[role=listbox])') !== null;
  if (edges > 1 || !(isDrawn || holdsList)) return false;
  const holder = box instanceof HTMLElement ? box.offsetParent?.getBoundingClientRect() : undefined;
  const hangsOut =
    holder !== undefined && (top >= holder.bottom - 2 || bottom <= holder.top + 2) && !isScrolledRow(box);
  const stack = stackAt((left + right) / 2, (top + bottom) / 2);
  const line = lineage(box);
  // Its own kind under it is a pile of cards.
  const isOther = (/** @type {Element} */ under) => !line.includes(under) && under.className !== box.className;
  const isOver = stack.includes(box) && stack.slice(stack.indexOf(box) + 1).some(isOther);
  return (hangsOut || isOver || position === 'fixed') && !hasLikeness(box);
}

/** @param {Element} box */
const isScrolledRow = (box) => /auto|scroll/.test(getComputedStyle(box.parentElement ?? box).overflowY);

/**
 * Whether others like it are shown, as the cards of a board or the buttons of every row are.
 * @param {Element} box
 */
function hasLikeness(box) {
  const [first] = box.classList;
  const alike = first ? [...document.getElementsByClassName(first)].slice(0, 200) : [];
  return alike.some(
    (other) =>
      other !== box && other.className === box.className && other.checkVisibility({ visibilityProperty: true }),
  );
}
