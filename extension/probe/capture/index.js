// Captures this frame's flat DOM as one string, from which src/tree computes the accessibility tree.
// docs/tree.md explains why an answer of "unchanged" can be trusted.

import { focusedElement } from './flat.js';
import { DEFINITION_EVENT, Fact, field, VERSION } from './format.js';
import { ownKeys } from './frames.js';
import { documentId } from './ids.js';
import { MAX_CHARACTERS, tooLarge } from './limits.js';
import { Mirror } from './mirror.js';
import { overlayFacts } from './overlay.js';
import { encodeEdits, piecesOf } from './serialize.js';
import { addSightFacts } from './sight.js';
import { Styles } from './styles/index.js';

/** @typedef {import('./serialize.js').Edit} Edit */

/** A page that no command has read for this long is no longer watched. */
const IDLE_MS = 5 * 60_000;

let revisions = 0;
const revision = () => `${documentId}/${revisions}`;

/** Everything that is remembered between captures of this frame. */
class Watch {
  mirror = new Mirror();
  styles = new Styles(this.mirror);
  /** @type {import('./copy.js').Copy[]} */
  #marked = [];
  #header = '';
  /** The version, the revision and the header. */
  #head = '';
  /** @type {string[] | undefined} */
  #pieces;

  /** The last capture, as the same array for as long as nothing changes. */
  get pieces() {
    return (this.#pieces ??= [this.#head].concat(piecesOf(this.mirror.top)));
  }

  /**
   * The edits that make the capture from the last one: none if nothing has changed.
   * @returns {Edit[]}
   */
  update() {
    const { mirror } = this;
    const [sent, sentLength] = [mirror.top, mirror.top?.length];
    this.styles.update(mirror.update());
    for (const copy of mirror.living) copy.refresh();
    this.#mark();
    const { top } = mirror;
    /** @type {Edit[]} */
    const edits = top ? encodeEdits(top, top === sent) : [[0, 0, '']];
    if (top && top.length > MAX_CHARACTERS) throw tooLarge(MAX_CHARACTERS, 'characters');
    const header = [documentId, ownKeys(), document.URL, document.baseURI, document.title].map(field).join('');
    const isKept = edits.length === 1 && edits[0][1] === (sentLength ?? 0) && !edits[0][2];
    if (isKept && header === this.#header) return [];
    revisions++;
    edits[0][0] += this.#head.length;
    [this.#header, this.#head, this.#pieces] = [header, field(VERSION) + field(revision()) + header, undefined];
    return [[0, 0, this.#head], ...edits];
  }

  #mark() {
    const [marks, focused] = [overlayFacts(), focusedElement()];
    if (focused) marks.set(focused, (marks.get(focused) ?? '') + Fact.focused);
    addSightFacts(this.mirror.suspects, marks);
    const marked = [...marks.keys()].flatMap((element) => this.mirror.copyOf(element) ?? []);
    for (const copy of [...this.#marked, ...marked]) {
      const facts = marks.get(copy.element) ?? '';
      if (facts === copy.marks) continue;
      copy.marks = facts;
      copy.edit();
    }
    this.#marked = marked;
  }
}

/** @type {Watch | undefined} */
let watch;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idle;

function forget() {
  watch?.mirror.close();
  watch = undefined;
}

/**
 * Returns the capture, or the edits that make it from the one with the revision `since`: none if nothing has changed.
 * A PDF has neither.
 * With `fresh`, nothing remembered is used.
 * @type {Probe.Method<'capture'>}
 */
export function capture({ since, fresh }) {
  if (document.contentType === 'application/pdf') return null;
  if (fresh) forget();
  const [before, isKnown] = [watch, since === revision()];
  const [own, edits] = updated();
  if (own !== before) return edits.map(([, , insert]) => insert).join('');
  return isKnown ? edits : own.pieces.join('');
}

/** The capture as it is now. It is the same array while nothing changes. */
export const currentPieces = () => updated()[0].pieces;

/** @returns {[Watch, Edit[]]} */
function updated() {
  clearTimeout(idle);
  idle = setTimeout(forget, IDLE_MS);
  if (watch?.mirror.journal().isOverfull) forget();
  try {
    watch ??= new Watch();
    return [watch, watch.update()];
  } catch (error) {
    // It is only partly up to date.
    forget();
    throw error;
  }
}

/** @type {Probe.Method<'closedSheets'>} */
export const closedSheets = () => watch?.styles.closedSheets() ?? [];

/** The document and its shadow roots, as they were at the last capture. */
export const capturedScopes = () => watch?.mirror.scopes ?? [document];

/**
 * Whether no element, attribute or text has changed since the capture with this revision. It costs nothing.
 * @param {{ since?: string | null }} args
 */
export function isUnmutated({ since }) {
  return since === revision() && watch?.mirror.journal().isEmpty === true;
}

/**
 * Those of `tags` whose classes use ElementInternals. `injected/definitions.js` must just have been run.
 * @type {Probe.Method<'tagsWithInternals'>}
 */
export function tagsWithInternals({ tags }) {
  /** @param {string | null} tag */
  const ask = (tag) => !dispatchEvent(new CustomEvent(DEFINITION_EVENT, { detail: tag, cancelable: true }));
  const found = tags.filter(ask);
  ask(null);
  return found;
}
