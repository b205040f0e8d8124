// The capture's wire format, which src/tree/src/capture.rs reads. It is a run of fields, each ended by DEL:
//
//   VERSION, revision, document id, frame keys, URL, base URL, title
//   <TAG ID FACTS                                  opens an element; FACTS is one letter a fact
//   @NAME VALUE                                    an attribute, or with a dot before NAME a live property
//   "TEXT                                          a run of text
//   >                                              closes the element

/** @type {Probe.CaptureVersion} */
export const VERSION = '1';

/**
 * One byte long, passed through JSON unescaped, and never meaningful in a page.
 * @type {Probe.FieldEnd}
 */
const END = '\x7f';

export const CLOSE = `>${END}`;

/** @type {Probe.FactLetters} */
export const Fact = {
  unrendered: 'n',
  boxless: 'c',
  block: 'b',
  inlineBlock: 'a',
  listItem: 'l',
  tableCell: 't',
  invisible: 'v',
  skipsContents: 'k',
  keepsSpaces: 'w',
  keepsLines: 'x',
  pointer: 'p',
  inert: 'i',
  custom: 'u',
  modal: 'm',
  focused: 'f',
  checked: 'h',
  mixed: 'y',
  disabled: 'd',
  invalid: 'q',
  editable: 'e',
  secret: 's',
  bordered: 'r',
  shadowHost: 'o',
  iconFont: 'g',
  inFront: 'j',
  backdrop: 'z',
  holdsContent: 'H',
  struck: 'S',
  spacedBefore: 'B',
  spacedAfter: 'A',
  loneDigit: 'D',
  inPlainSight: 'P',
};

/** @param {string} text */
export const field = (text) => (text.includes(END) ? text.replaceAll(END, '\ufffd') : text) + END;

/** @type {(tag: string, id: number, facts: string) => string} */
export const open = (tag, id, facts) => field(`<${tag} ${id} ${facts}`);

/** @type {(name: string, value: string) => string} */
export const attribute = (name, value) => `@${name} ${field(value)}`;

/** @param {string} text */
export const textRun = (text) => `"${field(text)}`;

/** Carries a question to `injected/definitions.js`. */
export const DEFINITION_EVENT = 'domshell-definition';
