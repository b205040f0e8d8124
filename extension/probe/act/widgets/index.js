export { readCalendar } from './calendar.js';
export { describeEditor, editorText, pasteText } from './editor.js';
export { widgetOf } from './kinds.js';
export { dropFocus, keepMenu, readChosen, readMenu, scrollMenu, watchMenu } from './menu.js';
export { readBoxes, readSections, readThumb } from './parts.js';
