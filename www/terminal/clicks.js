/** @import { Terminal } from '@xterm/xterm' */

/**
 * After a click anywhere in the panel, what is typed goes to the terminal, unless the click chose a field or some text.
 * @param {Terminal} terminal
 */
export function focusOnClicks(terminal) {
  // A disabled button sends no click. The timer lets a click's own work, which may focus a field, come first.
  addEventListener('pointerup', ({ target }) => {
    setTimeout(() => {
      const selection = getSelection();
      const hasSelected = target instanceof Node && selection?.type === 'Range' && selection.containsNode(target, true);
      if (!hasSelected && !document.activeElement?.closest('input, textarea, select, :modal')) terminal.focus();
    });
  });
}
