export { auditFrame, auditPage, framesToAudit, hasAxe } from './audit.js';
export { countPastes, selectedText } from './clipboard.js';
export { awaitTool, cancelTool, countTools, invokeTool, listTools } from './page-tools.js';
export { pageBegan, timedRequests } from './requests.js';
export { vitals } from './vitals.js';
