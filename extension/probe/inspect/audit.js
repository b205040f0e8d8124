// Runs axe-core, which extension/axe.js has put into this world, and names what it finds by the probe's ids.

import { elementOf } from '../act/elements.js';
import { shadowRootOf } from '../capture/flat.js';
import { idOf } from '../capture/ids.js';
import { isSecret } from '../capture/secrets.js';
import { htmlOf } from '../read/markup.js';

/** @import Axe from 'axe-core' */

const HTML_LENGTH = 300;
const MAY_HOLD_SECRET = /<(input|textarea|iframe|noscript)/i;

/** @type {Probe.Method<'hasAxe'>} */
export const hasAxe = () => typeof globalThis.domshellAxe?.runPartial === 'function';

/** @type {Probe.AsyncMethod<'framesToAudit'>} */
export const framesToAudit = ({ scope }) =>
  withAxe((axe) =>
    axe.utils.getFrameContexts(contextOf(scope)).flatMap(({ frameSelector, frameContext }) => {
      const holder = axe.utils.shadowSelect(frameSelector);
      return holder ? [{ holder: idOf(holder), scope: { context: JSON.stringify(frameContext) } }] : [];
    }),
  );

/** @type {Probe.AsyncMethod<'auditFrame'>} */
export const auditFrame = ({ job }) => withAxe(async (axe) => JSON.stringify(await partialResults(axe, job)));

/** @type {Probe.AsyncMethod<'auditPage'>} */
export const auditPage = ({ job }) =>
  withAxe(async (axe) => {
    const results = await axe.finishRun(await partialResults(axe, job), optionsOf(axe, job));
    return {
      axeVersion: axe.version,
      violations: results.violations.map(findingOf),
      incomplete: results.incomplete.map(findingOf),
      passes: results.passes.length,
      inapplicable: results.inapplicable.length,
    };
  });

/**
 * Meanwhile `shadowRoot` opens closed roots too, in this world alone.
 * @template T
 * @param {(axe: typeof Axe) => T | Promise<T>} work
 */
async function withAxe(work) {
  if (!globalThis.domshellAxe || !hasAxe()) throw new Error('the page changed during the audit; try again');
  const opensAny = Boolean(globalThis.chrome?.dom);
  if (opensAny) {
    Object.defineProperty(HTMLElement.prototype, 'shadowRoot', {
      configurable: true,
      get() {
        return shadowRootOf(this);
      },
    });
  }
  try {
    return await work(globalThis.domshellAxe);
  } finally {
    Reflect.deleteProperty(HTMLElement.prototype, 'shadowRoot');
  }
}

/** @type {(scope: Probe.AuditScope) => Axe.ElementContext} */
function contextOf(scope) {
  if (scope === 'document') return document;
  return 'element' in scope ? elementOf(scope.element) : JSON.parse(scope.context);
}

/** @type {(axe: typeof Axe, job: Probe.AuditJob) => Axe.RunOptions} */
function optionsOf(axe, { tags }) {
  const unknown = tags.find((tag) => axe.getRules([tag]).length === 0);
  if (unknown !== undefined) {
    throw new Error(`no rule has the tag "${unknown}"; try wcag2a, wcag2aa, wcag21aa, wcag22aa or best-practice`);
  }
  return {
    resultTypes: ['violations', 'incomplete'],
    xpath: true,
    // It would fetch style sheets and media, and an audit only reads.
    preload: false,
    ...(tags.length > 0 && { runOnly: { type: 'tag', values: tags } }),
  };
}

/**
 * This frame's results, then those of each frame in it, or null for one that was left out.
 * @type {(axe: typeof Axe, job: Probe.AuditJob) => Promise<Axe.PartialResults>}
 */
async function partialResults(axe, job) {
  /** @type {Map<Element, Axe.SerialDqElement>} */
  const specs = new Map();
  axe.utils.nodeSerializer.update({
    // What axe passes for a related element lacks the ancestry, by which headings are put in order.
    toSpec({ element }) {
      const spec = specs.get(element) ?? specOf(new axe.utils.DqElement(element), job.frame);
      specs.set(element, spec);
      return spec;
    },
    mergeSpecs: (inner, holder) => ({
      ...inner,
      selector: [...holder.selector, ...inner.selector],
      ancestry: [...holder.ancestry, ...inner.ancestry],
      nodeIndexes: [...holder.nodeIndexes, ...inner.nodeIndexes],
    }),
  });
  const own = await axe.runPartial(contextOf(job.scope), optionsOf(axe, job));
  specs.clear();
  const inner = own.frames.flatMap(({ xpath }) => {
    const audit = job.inner.find(({ holder }) => holder === Number(xpath[1]));
    return audit ? JSON.parse(audit.results) : [null];
  });
  return [own, ...inner];
}

/** @type {(found: Axe.DqElement, frame: number) => Axe.SerialDqElement} */
function specOf(found, frame) {
  const { element, source, ancestry, nodeIndexes } = found;
  const id = idOf(element);
  return {
    // A selector may quote any attribute, and so the value.
    selector: isSecret(element) ? ancestry : found.selector,
    source: MAY_HOLD_SECRET.test(source) ? htmlOf({ id, outer: true, limit: HTML_LENGTH }) : source,
    ancestry,
    nodeIndexes,
    // axe drops fields that it does not know, and has no use for this one.
    xpath: [String(frame), String(id)],
  };
}

/** @type {(result: Axe.Result) => Probe.Finding} */
const findingOf = ({ id, impact, help, helpUrl, tags, nodes }) => ({
  id,
  impact: impact ?? 'unknown',
  help,
  helpUrl: helpUrl.replace(/\?.*/, ''),
  tags,
  flaws: nodes.map(({ xpath = [], target, html, failureSummary }) => ({
    frame: Number(xpath[0]) || 0,
    element: Number(xpath[1]) || 0,
    selectors: target.map((step) => [step].flat()),
    html: html.slice(0, HTML_LENGTH),
    summary: failureSummary ?? '',
  })),
});
