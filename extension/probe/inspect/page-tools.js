// The tools that this document offers through WebMCP, and the invocations of them.

import { elementOf } from '../act/elements.js';
import { idOf } from '../capture/ids.js';
import { select } from '../document.js';

const MAX_CHARACTERS = 2 << 20;
const KEPT_INVOCATIONS = 100;

/**
 * @typedef {object} Run
 * @property {WebMcp.Tool} tool
 * @property {Probe.ToolState} state
 * @property {number} started
 * @property {number} [ended]
 * @property {AbortController} controller
 * @property {EventTarget} news says `change` when the state does
 */

/** @type {Map<string, Run>} */
const runs = new Map();

/** Not `document.modelContext`, for which a form of that name would show through. */
const modelContext = () =>
  /** @type {WebMcp.Context | undefined} */ (Reflect.get(Document.prototype, 'modelContext', document));

async function toolsInSight() {
  try {
    return (await modelContext()?.getTools()) ?? [];
  } catch (error) {
    // The page's own policy forbids tools here.
    if (error instanceof DOMException && ['NotAllowedError', 'SecurityError'].includes(error.name)) return [];
    throw error;
  }
}

const ownTools = async () => (await toolsInSight()).filter((tool) => tool.window === window);

function formsByTool() {
  const forms = select({ selector: 'form[toolname][tooldescription]' }).map(elementOf).reverse();
  return new Map(forms.map((form) => [Element.prototype.getAttribute.call(form, 'toolname'), form]));
}

/** @type {Probe.AsyncMethod<'countTools'>} */
export const countTools = async () => (await toolsInSight()).filter((tool) => tool.origin === self.origin).length;

/** @type {Probe.AsyncMethod<'listTools'>} */
export async function listTools() {
  if (!modelContext()?.getTools) return isSecureContext ? 'unsupported' : 'insecure';
  const own = await ownTools();
  const forms = own.length > 0 ? formsByTool() : new Map();
  const tools = own.map(({ name, description, inputSchema = { type: 'object' }, origin, annotations }) => ({
    name,
    description,
    inputSchema: typeof inputSchema === 'string' ? inputSchema : JSON.stringify(inputSchema),
    origin,
    hints: Object.entries(annotations ?? {}).flatMap(([hint, value]) =>
      typeof value === 'boolean' ? [/** @type {[string, boolean]} */ ([hint.replace(/Hint$/, ''), value])] : [],
    ),
    element: idOf(forms.get(name) ?? document.documentElement),
    isForm: forms.has(name),
  }));
  if (JSON.stringify(tools).length > MAX_CHARACTERS) {
    throw new Error(
      `the page's tools take more than ${MAX_CHARACTERS >> 20} MiB to describe; use its controls instead`,
    );
  }
  return { tools };
}

/** @type {Probe.AsyncMethod<'invokeTool'>} */
export async function invokeTool({ name, input }) {
  const [context, tool] = [modelContext(), (await ownTools()).find((tool) => tool.name === name)];
  if (!context || !tool) throw new Error('the page has just withdrawn that tool; `webmcp list` shows the rest');
  const [controller, news] = [new AbortController(), new EventTarget()];
  /** @type {Run} */
  const run = { tool, state: 'running', started: performance.now(), controller, news };
  const key = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  runs.set(key, run);
  if (runs.size > KEPT_INVOCATIONS) runs.delete([...runs].find(([, old]) => old.ended)?.[0] ?? '');
  const stopWatching = watchForm(context, run);
  context
    .executeTool(tool, JSON.parse(input), { signal: controller.signal })
    .then(stateAfter, (error) => (controller.signal.aborted ? 'canceled' : { failed: String(error?.message ?? error) }))
    .then((state) => {
      stopWatching();
      run.ended = performance.now();
      change(run, state);
    });
  return describe(key, run);
}

/** @type {(answer: string | null) => Probe.ToolState} */
function stateAfter(answer) {
  if (answer === null) return 'navigated';
  if (answer.length <= MAX_CHARACTERS) return { answered: answer };
  return { failed: `it ran, but its answer is longer than ${MAX_CHARACTERS >> 20} MiB; ask it for less` };
}

/** @type {(run: Run, state: Probe.ToolState) => void} */
function change(run, state) {
  run.state = state;
  run.news.dispatchEvent(new Event('change'));
}

/**
 * A form that does not send itself is only filled in, and its tool answers once somebody has sent it.
 * @type {(context: WebMcp.Context, run: Run) => () => void}
 */
function watchForm(context, run) {
  const [form, watch] = [formsByTool().get(run.tool.name), new AbortController()];
  if (form && !Element.prototype.hasAttribute.call(form, 'toolautosubmit')) {
    /** @param {Event & { toolName?: string }} event */
    const onFilled = async ({ toolName }) => {
      if (toolName !== run.tool.name) return;
      // Chrome says this of a form that it could not fill too. Its refusal comes before the answer to a later question.
      await context.getTools();
      if (run.ended !== undefined) return;
      const controls = /** @type {HTMLInputElement[]} */ ([
        ...Reflect.get(HTMLFormElement.prototype, 'elements', form),
      ]);
      change(run, { unsent: idOf(controls.find((control) => control.type === 'submit') ?? form) });
    };
    // Earlier versions of Chrome tell the window.
    for (const told of [context, window]) told.addEventListener('toolactivated', onFilled, { signal: watch.signal });
    EventTarget.prototype.addEventListener.call(form, 'submit', () => change(run, 'running'), { signal: watch.signal });
  }
  return () => watch.abort();
}

/** @type {Probe.AsyncMethod<'awaitTool'>} */
export async function awaitTool({ key, patience }) {
  const run = runs.get(key);
  if (!run) return null;
  if (run.state === 'running' && patience > 0) {
    await new Promise((resolve) => {
      run.news.addEventListener('change', resolve, { once: true });
      setTimeout(resolve, patience);
    });
  }
  return describe(key, run);
}

/** @type {(key: string, run: Run) => Probe.Invocation} */
function describe(key, { tool, state, started, ended = performance.now() }) {
  return { key, tool: tool.name, origin: tool.origin, durationMs: Math.round(ended - started), state };
}

/** @type {Probe.Method<'cancelTool'>} */
export function cancelTool({ key }) {
  const run = runs.get(key);
  if (!run || run.ended) return false;
  run.controller.abort();
  return true;
}
