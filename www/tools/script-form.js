import { create } from '../shared/dom.js';
import { button } from './drawer.js';

/** @import { Order } from '../terminal/commands.js' */
/** @import { Script } from './script-store.js' */

/**
 * Asks for a script's arguments.
 * @param {Script} script
 * @param {{ onRun: (args: Order['words']) => unknown, onBack: () => unknown }} listeners
 */
export function parameterForm({ parameters }, { onRun, onBack }) {
  const fields = parameters.map(({ name, default: preset, secret }) => {
    const common = { name, value: preset ?? '', placeholder: secret ? '' : (preset ?? ''), required: preset === null };
    // An input would drop the line breaks.
    return preset?.includes('\n') && !secret
      ? create('textarea', { ...common, rows: 3 })
      : create('input', { ...common, type: secret ? 'password' : 'text', autocomplete: 'off', spellcheck: false });
  });
  const labels = fields.map((field) => create('label', {}, create('span', {}, field.name.replaceAll('_', ' ')), field));
  const run = create('button', { className: 'primary runs' }, 'Run');
  const buttons = create('div', { className: 'buttons' }, button('Back', onBack), run);
  const form = create('form', { className: 'parameters' }, ...labels, buttons);
  form.onsubmit = (event) => {
    event.preventDefault();
    onRun(fields.map(({ type, value }) => (type === 'password' ? { secret: value } : value)));
  };
  return form;
}
