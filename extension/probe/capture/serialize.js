// The mirror in the wire format: whole, or as the edits that make it from what was sent before.

import { CLOSE, Fact, open, textRun } from './format.js';
import { transformed } from './styles/look.js';

/** @typedef {import('./copy.js').Copy} Copy */
/** @typedef {Copy | string} Piece */

/**
 * Passes over so much of the old text, keeps so much, then adds a string. Lengths are in UTF-16 units.
 * @typedef {[skip: number, keep: number, insert: string]} Edit
 */

/** Stands for the old place of a piece that had none. */
const NEW = -1;

/**
 * Encodes what has been edited, and says how the text has changed. Every other part is passed over whole.
 * @type {(top: Copy, wasSent: boolean) => Edit[]}
 */
export function encodeEdits(top, wasSent) {
  /** @type {Edit} */
  let edit = [0, 0, ''];
  const edits = [edit];
  /** @type {Copy[]} */
  const opened = [];
  /** @type {Piece[]} */
  const pending = [top];
  const places = [wasSent ? 0 : NEW];
  let passed = 0;
  for (let piece; (piece = pending.pop()) !== undefined;) {
    const place = places.pop() ?? NEW;
    if (typeof piece !== 'string' && (piece.holdsEdits || place < passed)) {
      const before = piece.pieces;
      if (piece.isEdited) piece.pieces = encode(piece);
      const own = place < passed ? undefined : placesOf(piece.pieces, before, place);
      for (let index = piece.pieces.length; index-- > 0;) {
        pending.push(piece.pieces[index]);
        places.push(own ? own[index] : NEW);
      }
      opened.push(piece);
    } else if (place < passed) {
      edit[2] += piece;
    } else {
      if (place > passed || edit[2]) edits.push((edit = [place - passed, 0, '']));
      edit[1] += piece.length;
      passed = place + piece.length;
    }
  }
  for (const copy of opened.reverse()) {
    copy.isEdited = copy.holdsEdits = false;
    copy.length = 0;
    for (const piece of copy.pieces) copy.length += piece.length;
  }
  return edits;
}

/**
 * Where each of `pieces` stood in the old text, in which `before` began at `start`.
 * @type {(pieces: Piece[], before: Piece[], start: number) => number[]}
 */
function placesOf(pieces, before, start) {
  const places = before.map((piece) => (start += piece.length) - piece.length);
  if (pieces === before) return places;
  const indices = new Map(before.map((piece, index) => [piece, index]));
  let next = 0;
  return pieces.map((piece, own) => {
    if (typeof piece !== 'string') next = indices.get(piece) ?? next;
    else if (own === pieces.length - 1) next = before.length - 1;
    return before[next] === piece ? places[next++] : NEW;
  });
}

/**
 * The text as it was last encoded, in pieces.
 * @param {Copy | undefined} top
 */
export function piecesOf(top) {
  const pieces = [];
  /** @type {Piece[]} */
  const pending = top ? [top] : [];
  for (let next; (next = pending.pop()) !== undefined;) {
    if (typeof next === 'string') pieces.push(next);
    else for (let index = next.pieces.length; index-- > 0;) pending.push(next.pieces[index]);
  }
  return pieces;
}

/**
 * The element's own fields with its child elements between them.
 * @type {(copy: Copy) => Piece[]}
 */
function encode({ tag, id, attributes, look, live, marks, root, children }) {
  const facts = look.facts + (live?.facts ?? '') + marks + (root ? Fact.shadowHost : '');
  const pieces = [];
  let fields = open(tag, id, facts) + attributes + look.fields + (live?.fields ?? '') + look.before;
  for (const child of children) {
    if (typeof child === 'string') {
      fields += textRun(transformed(child, look.transform));
    } else {
      if (fields) pieces.push(fields);
      pieces.push(child);
      fields = '';
    }
  }
  pieces.push(fields + look.after + CLOSE);
  return pieces;
}
