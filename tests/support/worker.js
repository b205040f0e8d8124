// The extension's service worker, for causing faults.

import { eventually } from './browser.js';

/** Runs `code` in the worker. The session is let go again, since it would keep a stopped worker from ending. */
export async function inWorker(browser, code) {
  const session = await (await browser.puppeteer()).target().createCDPSession();
  const find = async () => {
    const { targetInfos } = await session.send('Target.getTargets');
    return targetInfos.find(({ type, url }) => type === 'service_worker' && url.endsWith('/worker.js'));
  };
  const { targetId } = await eventually(find);
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: true });
  const options = { expression: code, awaitPromise: true, returnByValue: true };
  const { result, exceptionDetails } = await session.connection().session(sessionId).send('Runtime.evaluate', options);
  await session.detach();
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
  return result.value;
}

/** Stops the worker as Chrome does an idle one. */
export async function stopWorker(browser) {
  const chrome = await browser.puppeteer();
  const worker = await (await chrome.waitForTarget((target) => target.url().endsWith('/worker.js'))).worker();
  await worker.close();
}

/** Any navigation is an event that brings a stopped worker back, sooner than its alarm would. */
export async function wakeWorker(browser, url) {
  const page = await (await browser.puppeteer()).newPage({ background: true });
  await page.goto(url);
  await page.close();
}

/** Chrome loads a discarded tab again as soon as a DevTools client attaches to it, which Puppeteer does by itself. */
export async function discardTab(browser, id) {
  const puppeteer = await browser.puppeteer();
  const connection = (await puppeteer.target().createCDPSession()).connection();
  await connection.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true });
  try {
    await inWorker(browser, `chrome.tabs.discard(${id})`);
  } finally {
    await browser.dropPuppeteer();
  }
}
