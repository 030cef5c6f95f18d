/** What a release's fixture is asked, both when it is made and by every later version. */
import { join } from 'node:path';
import { CorrectionLog, Translator } from '../../dist/index.js';
import { startServer } from '../../dist/server/server.js';

export const API = '/api/models/hotel';
const LINES = ['Vorrei una camera tranquilla.', 'Quanto costa la colazione?', 'Non ho la chiave.'];

/** Runs `work` with a function that calls a server of the model `hotel` in `folder`. */
export async function withServer(folder, work) {
  const options = { host: '127.0.0.1', port: 0, threads: 1, queue: 100, timeout: 100, log() {} };
  const server = await startServer([join(folder, 'hotel')], options);
  async function call(method, path, body) {
    const isJson = body?.constructor === Object;
    const response = await fetch(server.url + API + path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: isJson ? { 'content-type': 'application/json' } : {},
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }
  try {
    return await work(call);
  } finally {
    await server.close();
  }
}

export async function answersOf(folder) {
  const model = join(folder, 'hotel');
  const translator = await Translator.load(model);
  const log = new CorrectionLog(model, translator.manifest);
  const saved = await withServer(folder, async (call) => {
    const [{ id }] = (await call('GET', '/jobs')).jobs;
    const { rows, edits } = await call('GET', `/jobs/${id}`);
    return { glossary: (await call('GET', '/glossary')).entries, rows, edits };
  });
  return {
    stored: { corrections: log.list(), struck: log.struck(), ...saved },
    translations: LINES.map((line) => {
      const { text, features } = translator.explain(line);
      return { text, features };
    }),
  };
}
