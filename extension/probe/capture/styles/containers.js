// The elements that container queries ask about. What they hold is styled by their size.

export class Containers {
  /** @type {Map<Element, string | undefined>} */
  #sizes = new Map();

  /** Takes note of an element whose styles have just been read. @param {Element} element */
  measure(element) {
    const style = getComputedStyle(element);
    const type = style.containerType;
    if (type === 'normal' || type === '') return void this.#sizes.delete(element);
    const isFlat = type === 'inline-size' && style.writingMode === 'horizontal-tb';
    const sizes = [style.width, element.clientWidth, ...(isFlat ? [] : [style.height, element.clientHeight])];
    // Other kinds ask about scrolling and anchors, which cannot be asked from outside.
    this.#sizes.set(element, type === 'size' || type === 'inline-size' ? sizes.join() : undefined);
  }

  /** Those that may have changed since the last time. */
  changes() {
    return [...this.#sizes].flatMap(([element, before]) => {
      this.measure(element);
      return before === undefined || before !== this.#sizes.get(element) ? [element] : [];
    });
  }
}
