export { pageBegan, timedRequests } from './requests.js';
export { vitals } from './vitals.js';
