export { readCalendar } from './calendar.js';
export { describeEditor, editorText, isFocusInEditor, pasteText, takesMeta } from './editor.js';
export { widgetOf } from './kinds.js';
export { dropFocus, keepMenu, readChosen, readMenu, scrollMenu, watchMenu } from './menu.js';
export { readBoxes, readSections, readThumb } from './parts.js';
