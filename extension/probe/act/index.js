export { aim, aimOutward, boxInView, boxOutward } from './aim.js';
export { awaitChooser, fileInputFor, giveFiles } from './files.js';
export { guardFrame, landing } from './guard.js';
export { chooseOptions, chosenOptions, isKnobAtEnd, offeredOptions, suggestedOptions, toggleState } from './choices.js';
export { elementAtPoint, focusedId, takeFocus } from './focus.js';
export { scrollAround } from './scroll.js';
export { describeField, enterField, readTyped, setFieldValue } from './text.js';
export { beginWatch, endWatch, untilQuiet } from './watch.js';
export * from './widgets/index.js';
