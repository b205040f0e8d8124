// Where a drag ends, in terms of the page before it: a list makes room under the pointer, and a replay aims first.

import { lineage } from '../act/elements.js';
import { ownText, textsOf } from '../act/widgets/looks.js';
import { stackAt } from '../capture/overlay.js';
import { idOf } from '../capture/ids.js';
import { elementsInSight } from './in-sight.js';

const LEVELS = 5;

export class Drag {
  /** @type {[Element, DOMRect][]} */
  #places = [];
  hasScrolled = false;

  /** @param {Element} held */
  constructor(held) {
    this.source = held.closest('[draggable=true]') ?? held;
    for (const element of elementsInSight()) this.#places.push([element, element.getBoundingClientRect()]);
  }

  /**
   * @param {{ x: number, y: number }} point
   * @returns {Probe.Carry | undefined} Nothing if it was put back.
   */
  endAt({ x, y }) {
    const under = stackAt(x, y);
    const old = new Set(this.#places.map(([element]) => element));
    const ground = under.find((each) => old.has(each) && !each.contains(this.source) && !this.source.contains(each));
    const isAt = (/** @type {DOMRect} */ box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    const there = this.#places.filter(([, box]) => isAt(box));
    const area = (/** @type {DOMRect} */ box) => box.width * box.height;
    const [smallest] = there.reverse().sort(([, a], [, b]) => area(a) - area(b))[0] ?? [];
    const hit = this.hasScrolled ? ground : smallest;
    if (!hit || this.source.contains(hit)) return undefined;
    const isEntry = hit.matches('[draggable=true],li,tr,td,[role=row],[role=option],[role=listitem]');
    const isAlike = hit.localName === this.source.localName && hit.classList[0] === this.source.classList[0];
    return {
      id: idOf(this.source),
      onto: lineage(hit)
        .slice(0, LEVELS)
        .filter((each) => !each.matches('body,html'))
        .map(idOf),
      isOntoArea: textsOf(hit).length === 0 || !(ownText(hit) || isEntry || (isAlike && hit.classList.length > 0)),
    };
  }
}
