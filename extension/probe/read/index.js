export { attributeOf, htmlOf } from './markup.js';
export { boxOf, contentOrigin, fieldValue, isFoldedAway, matchesState, pageTitle, stylesOf } from './facts.js';
export { standingOf } from './standing.js';
