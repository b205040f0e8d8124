// Two real applications on loopback: Django's admin site and sqlite-web.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { eventually } from './browser.js';
import { ROOT } from './server.js';

const PYTHON = join(ROOT, 'tests/.cache/venv/bin/python');

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await promisify(server.close.bind(server))();
  return port;
}

/** `prepare` gives Python's arguments for the server, which ends with the test. */
async function start(t, prepare) {
  const [cwd, port] = [await mkdtemp(join(tmpdir(), 'app')), await freePort()];
  const python = async (...args) => (await promisify(execFile)(PYTHON, args, { cwd })).stdout.trim();
  const server = spawn(PYTHON, await prepare(python, port), { cwd, stdio: 'ignore' });
  t.after(async () => {
    server.kill();
    await rm(cwd, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(url));
  return { url, python };
}

/** `run` takes Python code that may use the User and Group models, and gives what it prints. */
export async function startDjango(t) {
  const { url, python } = await start(t, async (python, port) => {
    await python('-m', 'django', 'startproject', 'office', '.');
    await python('manage.py', 'migrate');
    return ['manage.py', 'runserver', '--noreload', `127.0.0.1:${port}`];
  });
  return { url, run: (code) => python('manage.py', 'shell', '--verbosity=0', '--command', code) };
}

/** `run` takes SQL statements, and gives the rows of the last. */
export async function startSqliteWeb(t, schema) {
  const code = `import json, sqlite3, sys
db = sqlite3.connect("data.db", isolation_level=None)
print(json.dumps([db.execute(sql).fetchall() for sql in sys.argv[1:]][-1]))`;
  const { url, python } = await start(t, async (python, port) => {
    await python('-c', code, schema);
    return [join(PYTHON, '../sqlite_web'), '--no-browser', '--host=127.0.0.1', `--port=${port}`, 'data.db'];
  });
  return { url, run: async (...statements) => JSON.parse(await python('-c', code, ...statements)) };
}
