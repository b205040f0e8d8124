export { movePanes, restorePanes, widenPanes } from './moving.js';
export { surveyList } from './survey.js';
