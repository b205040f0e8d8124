// Captures this frame's flat DOM as one string, from which src/tree computes the accessibility tree.
// docs/tree.md explains why an answer of "unchanged" can be trusted.

import { editsBetween } from './edits.js';
import { focusedElement } from './flat.js';
import { DEFINITION_EVENT, Fact, field, VERSION } from './format.js';
import { ownKeys } from './frames.js';
import { documentId } from './ids.js';
import { MAX_CHARACTERS, tooLarge } from './limits.js';
import { Mirror, sameItems } from './mirror.js';
import { overlayFacts } from './overlay.js';
import { restyle, serialize } from './serialize.js';
import { Rules } from './sheets.js';
import { addSightFacts } from './sight.js';

/** A page that no command has read for this long is no longer watched. */
const IDLE_MS = 5 * 60_000;

let revisions = 0;
const revision = () => `${documentId}/${revisions}`;

/** Everything that is remembered between captures of this frame. */
class Watch {
  mirror = new Mirror();
  /** @type {Rules | undefined} */
  #rules;
  /** Undefined when styles can change unnoticed. @type {unknown[] | undefined} */
  #styleInputs;
  /** Each marked element, followed by its facts. @type {unknown[]} */
  #marks = [];
  #header = '';
  /** @type {string[]} */
  #body = [];
  /** The last capture, in pieces. @type {string[]} */
  pieces = [];
  length = 0;

  /** Brings `pieces` up to date. They stay the same array if nothing has changed. */
  update() {
    const { mirror } = this;
    const mutated = mirror.update();
    const everywhere = this.#stylesMayDiffer() || (mutated && Boolean(this.#rules?.looksUpwards));
    if ((mutated || everywhere) && mirror.top)
      restyle(mirror.top, everywhere, this.#rules?.matches(mirror.scopes) ?? {});
    const [marks, focused] = [overlayFacts(), focusedElement()];
    if (focused) marks.set(focused, (marks.get(focused) ?? '') + Fact.focused);
    addSightFacts(mirror.suspects, marks);
    const listed = [...marks].flat();
    const mayDiffer = this.#readControls() || mutated || everywhere || !sameItems(listed, this.#marks);
    this.#marks = listed;
    const body = mayDiffer ? serialize(mirror.top, marks) : this.#body;
    const header = [documentId, ownKeys(), document.URL, document.baseURI, document.title].map(field).join('');
    if (header === this.#header && (body === this.#body || sameItems(body, this.#body))) return;
    [this.#header, this.#body] = [header, body];
    revisions++;
    this.pieces = [field(VERSION) + field(revision()) + header].concat(body);
  }

  #stylesMayDiffer() {
    const { scopes, size } = this.mirror;
    const before = this.#styleInputs;
    this.#rules = Rules.read(scopes, size, this.#rules);
    const isAnimated = scopes.some((scope) => scope.getAnimations().length > 0);
    this.#styleInputs = this.#rules?.opaque || isAnimated ? undefined : this.#rules?.inputs(scopes);
    return !before || !this.#styleInputs || !sameItems(before, this.#styleInputs);
  }

  /** Says whether any live state has changed. */
  #readControls() {
    let changed = false;
    for (const copy of this.mirror.living) {
      const live = copy.readLive?.(copy.element);
      if (live?.facts === copy.live?.facts && live?.fields === copy.live?.fields) continue;
      copy.live = live;
      copy.pieces = undefined;
      changed = true;
    }
    return changed;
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
  const before = (since === revision() && watch?.pieces) || [];
  const pieces = currentPieces();
  if (pieces === before) return [];
  return before.length > 0 ? editsBetween(before, pieces) : pieces.join('');
}

/** The capture as it is now. It is the same array while nothing changes. */
export function currentPieces() {
  clearTimeout(idle);
  idle = setTimeout(forget, IDLE_MS);
  watch ??= new Watch();
  const before = watch.pieces;
  watch.update();
  if (watch.pieces !== before) watch.length = watch.pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (watch.length > MAX_CHARACTERS) throw tooLarge(MAX_CHARACTERS, 'characters');
  return watch.pieces;
}

/**
 * Whether no element, attribute or text has changed since the capture with this revision. It costs nothing.
 * @param {{ since?: string | null }} args
 */
export function isUnmutated({ since }) {
  return since === revision() && watch?.mirror.hasMutated() === false;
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
