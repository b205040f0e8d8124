export { attributeOf, attributeOfEach, htmlOf, noscriptHtml } from './markup.js';
export { boxOf, contentOrigin, fieldValue, matchesState, pageTitle, stylesOf } from './facts.js';
export { standingOf } from './standing.js';
export { isOutOfSight, isTransparent } from './sight.js';
