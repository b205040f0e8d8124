/** Set by probe/main.js in a frame's isolated world. */
declare var domshellProbe: ((method: string, argsJson: string) => Promise<string>) | undefined;
/** Set by axe.js, likewise. */
declare var domshellAxe: typeof import('axe-core') | undefined;
/** Set by worker/focus/sentry.js, likewise. */
declare var domshellSentry: ((catches: boolean) => import('./worker/focus/sentry.js').CaughtKey[]) | undefined;
