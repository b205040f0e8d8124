// Makes pages take the browser for another system's.

const MAC = {
  platform: 'MacIntel',
  userAgent:
    'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
};

/** Markup that fools the page's own scripts, as an extension that switches the user agent does. The probe is not fooled. */
export const AS_MAC = `<script>for (const [name, value] of Object.entries(${JSON.stringify(MAC)}))
  Object.defineProperty(navigator, name, { value })</script>`;

/** Every script in a Puppeteer page sees a Mac, until the test ends. */
export async function emulateMac(t, page) {
  const session = await page.createCDPSession();
  await session.send('Emulation.setUserAgentOverride', MAC);
  t.after(async () => {
    if (page.isClosed()) return;
    await session.send('Emulation.setUserAgentOverride', { userAgent: '' });
    await session.detach();
  });
}
