import { python } from '@codemirror/lang-python';
import { emacsStyleKeymap } from '@codemirror/commands';
import { keymap } from '@codemirror/view';
import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import { EditorView, basicSetup } from 'codemirror';
import * as monaco from 'monaco-editor';

const names = ['monaco', 'legacy', 'mirror', 'tiptap'];
document.querySelector('main').innerHTML =
  '<input id="other">' +
  names.map((name) => `<div id="${name}-box" style="height:160px;width:600px;overflow:auto"></div>`).join('');
const box = (name) => document.getElementById(`${name}-box`);
const lines = Array.from({ length: 500 }, (_, at) => `${' '.repeat((at % 3) * 4)}line_${at + 1} = ${at}`);
const value = (window.first = lines.join('\n'));

const create = (name, more) => monaco.editor.create(box(name), { value, language: 'python', ariaLabel: name, ...more });
const [current, legacy] = [create('monaco'), create('legacy', { editContext: false })];
const mirror = new EditorView({
  doc: value,
  parent: box('mirror'),
  extensions: [
    keymap.of(window.hasEmacsKeys ? emacsStyleKeymap : []),
    basicSetup,
    python(),
    EditorView.theme({ '&': { height: '150px' } }),
    EditorView.contentAttributes.of({ 'aria-label': 'mirror' }),
  ],
});
const paragraphs = lines.map((text) => ({ type: 'paragraph', content: [{ type: 'text', text }] }));
const tiptap = new Editor({
  element: box('tiptap'),
  extensions: [StarterKit],
  content: { type: 'doc', content: paragraphs },
});

window.state = {
  get monaco() {
    return current.getValue();
  },
  get legacy() {
    return legacy.getValue();
  },
  get mirror() {
    return mirror.state.doc.toString();
  },
  get tiptap() {
    return tiptap.getText({ blockSeparator: '\n' });
  },
};
