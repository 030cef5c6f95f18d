/** The editor's store against a real saved job and a real log of corrections, over a network that misbehaves. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { JobFolder } from '../../src/server/jobs/job-folder.ts';
import { Job } from '../../src/server/jobs/job.ts';
import { rowOf } from '../../src/server/jobs/tasks/files.ts';
import { CorrectionLog } from '../../src/store/correction-log.ts';
import { tagCode } from '../../src/text/frame/inline.ts';
import { JobStore, READING_MS } from '../../web/job/store/store.ts';
import { scratch } from '../support/files.ts';

const SOURCES = ['uno', 'due', 'uno', 'tre', 'quattro'];
const LANGUAGES = { from: 'it', to: 'en' };
const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void vi.useRealTimers());

function browserStorage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (at) => [...items.keys()][at],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

/** `trouble` is the share of requests that go wrong. The model proposes something new after every lesson. */
async function world({ random = new Random(1), sources = SOURCES, trouble = 0 } = {}) {
  const path = scratch();
  mkdirSync(path('model'));
  const rows = sources.map((source) => ({
    ...rowOf({ source: [source].flat(), syntax: {}, line: 1 }, 0),
    first: sources.indexOf(source),
  }));
  const header = { ...LANGUAGES, name: '', created: '', files: [{ name: '', format: 'po' }], notes: [] };
  const id = await JobFolder.create(path('jobs'), { header, rows }, []);
  const log = new CorrectionLog(path('model'), LANGUAGES);
  const storage = browserStorage();
  const self = { trouble, everTaught: [], log, storage, restart: () => (job = openJob()), openTab };
  const openJob = () => new Job(new JobFolder(join(path('jobs'), id)));
  let [job, edition] = [openJob(), 0];
  const fails = () => random.next() < self.trouble / 3;
  const pupil = {
    ...LANGUAGES,
    get edition() {
      return { corrections: log.list() };
    },
    teach(pairs) {
      log.add(pairs);
      edition++;
      self.everTaught.push(...pairs);
      if (fails()) throw new Error('the server has crashed');
      return log.list().slice(-pairs.length);
    },
    undo: (numbers) => (edition++, log.undo(numbers)),
  };
  const save = (edits, since) => ({ ...job.save(edits, pupil, since), edition: String(edition) });
  const routes = {
    job: () => ({ ...save([]), header, rows, proposals: [] }),
    saveEdits: ({ edits, since }) => save(edits, since),
    review: ({ rows, drafts }) => ({
      proposals: rows.map((row) => ({ row, target: [`machine ${row} ${edition}`], flags: [] })),
      flags: drafts.map(() => []),
    }),
    exportJob: (body) => body,
  };
  function serve(name, sent) {
    try {
      return JSON.stringify(routes[name](JSON.parse(sent)));
    } catch (error) {
      expect(error.message).toBe('the server has crashed');
      self.restart();
      return undefined;
    }
  }

  async function openTab() {
    const tab = { isOpen: true };
    const delay = () => wait(self.trouble ? 2000 * random.next() ** 3 : 5);
    async function call(name, body = {}) {
      const sent = JSON.stringify(body);
      // The page gives up on some requests, which arrive all the same, long after later ones.
      if (name !== 'job' && fails()) {
        if (random.next() < 0.5) void wait(8000 * random.next()).then(() => serve(name, sent));
        throw new Error('no answer');
      }
      if (name !== 'job') await delay();
      let reply = serve(name, sent);
      while (name === 'job' && !reply) reply = serve(name, sent);
      if (name !== 'job') await delay();
      if (!tab.isOpen) await new Promise(() => undefined);
      if (!reply || (name !== 'job' && fails())) throw new Error('no answer');
      return JSON.parse(reply);
    }
    const store = await JobStore.open({
      id,
      storage,
      call: (...args) => (tab.isOpen ? call(...args) : new Promise(() => undefined)),
    });
    return Object.assign(store, { kill: () => (tab.isOpen = false) });
  }
  return self;
}

const contents = (store) => SOURCES.map((_, at) => store.sheet.contentOf(at));
const textsIn = (store, at) =>
  [store.sheet.contentOf(at), ...store.sheet.shown(at).rivals].map(({ target }) => target?.[0]);
const lessons = (pairs) => pairs.map(({ source, target }) => `${source}: ${target}`).sort();

describe.each([1, 2])('with %i tab(s), and slow, reordered and failing replies', (tabCount) => {
  it.each([1, 2, 3])('loses no typed text and teaches only what was confirmed (seed %i)', async (seed) => {
    const random = new Random(seed, tabCount);
    const server = await world({ random, trouble: 0.4 });
    const tabs = await Promise.all(Array.from({ length: tabCount }, server.openTab));
    /** For each row, the texts that the user has put there, and has not replaced while seeing them. */
    const owed = SOURCES.map(() => new Set());
    const confirmed = new Set();

    for (let step = 0; step < 150; step++) {
      const nth = random.below(tabCount);
      const store = tabs[nth];
      const before = contents(store);
      const type = () => store.edit([`typed ${step}`], true);
      const confirm = () => {
        confirmed.add(`${SOURCES[store.current]}: ${store.sheet.shown(store.current).text}`);
        store.confirm();
      };
      const go = () => store.go(random.below(SOURCES.length));
      const actions = [
        type,
        type,
        type,
        confirm,
        confirm,
        go,
        go,
        () => store.undo(),
        () => store.redo(),
        () => store.reset(),
      ];
      actions[random.below(actions.length)]();
      const after = contents(store);
      after.forEach(({ target }, at) => {
        if (target?.[0] === before[at].target?.[0]) return;
        owed[at].delete(before[at].target?.[0]);
        if (target) owed[at].add(target[0]);
      });

      await pass(1500 * random.next() ** 2);
      if (random.next() < 0.05) server.restart();
      if (random.next() < 0.1) {
        store.kill();
        tabs[nth] = await server.openTab();
      }
      if (tabCount === 1) expect(contents(tabs[0])).toEqual(after);
    }

    server.trouble = 0;
    await pass(20_000);
    expect(server.storage.length).toBe(0);
    server.restart();
    const last = await server.openTab();
    owed.forEach((texts, at) => expect(textsIn(last, at)).toEqual(expect.arrayContaining([...texts])));
    if (tabCount === 1) expect(contents(last)).toEqual(contents(tabs[0]));
    expect(server.everTaught.length).toBeGreaterThan(2);
    expect([...confirmed]).toEqual(expect.arrayContaining(lessons(server.everTaught)));
    const standing = contents(last).flatMap(({ target, confirmed }, at) =>
      confirmed ? { source: SOURCES[at], target: target[0] } : [],
    );
    expect(lessons(server.log.list())).toEqual(lessons(standing));
  });
});

describe('on a sound network', () => {
  async function open(options) {
    const server = await world(options);
    const store = await server.openTab();
    await pass(1000);
    const shown = () =>
      store.sheet.rows.map((_, at) => `${store.sheet.shown(at).state}: ${store.sheet.shown(at).text}`);
    return { server, store, shown, taught: () => lessons(server.log.list()) };
  }

  it('fills in repetitions and renews untouched rows, and undoing takes all that back', async () => {
    const { store, shown, taught } = await open();
    store.go(3);
    store.edit(['three']);
    store.go(0);
    store.edit(['one']);
    store.confirm();
    expect(shown()[2]).toBe('match: one');
    await pass(1000);
    expect(shown()).toEqual([
      'confirmed: one',
      'machine: machine 1 1',
      'match: one',
      'draft: three',
      'machine: machine 4 1',
    ]);
    store.undo();
    await pass(1000);
    expect([store.current, shown().slice(0, 3), taught()]).toEqual([
      0,
      ['draft: one', 'machine: machine 1 2', 'machine: machine 2 2'],
      [],
    ]);
  });

  it('lets equal sources have different translations', async () => {
    const { store, shown } = await open();
    for (const [at, text] of [
      [2, 'a'],
      [0, 'one'],
    ]) {
      store.go(at);
      store.edit([text]);
      store.confirm();
    }
    await pass(1000);
    expect([shown()[0], shown()[2]]).toEqual(['confirmed: one', 'confirmed: a']);
  });

  it('does not confirm a translation that nobody has had time to read', async () => {
    const { store, taught } = await open();
    store.edit(['one']);
    store.confirm();
    await pass(120);
    store.confirm();
    await pass(1000);
    expect([store.current, taught()]).toEqual([1, ['uno: one']]);
    store.confirm();
    await pass(READING_MS);
    expect(taught()).toEqual(['due: machine 1 1', 'uno: one']);
  });

  it('copies and exports the drafts, even those that are not saved', async () => {
    const { store } = await open({ sources: ['uno', 'due'] });
    store.edit(['one'], true);
    const exported = store.export('document');
    await pass(20);
    expect(store.text()).toBe('one\nmachine 1 0');
    expect((await exported).rows.map(({ target }) => target)).toEqual([['one'], ['machine 1 0']]);
  });

  it('replaces in the rows that pass the filter, never in a tag, and in one step', async () => {
    const { store, shown, taught } = await open({ sources: ['apri %s', 'due', 'tre'] });
    store.edit(['so ', 0]);
    store.confirm();
    store.edit(['Sea']);
    store.setFilter({ query: 's', kind: 'Confirmed' });
    store.replace('$&', true);
    await pass(1000);
    expect([shown().slice(0, 2), taught()]).toEqual([['draft: $&o %s', 'draft: Sea'], []]);
    store.undo();
    await pass(1000);
    expect(taught()).toEqual(['apri %s: so %s']);
  });

  it('confirms no row whose tags would damage the document', async () => {
    const { store, shown } = await open({ sources: [['un ', tagCode('<b>'), 'gatto', tagCode('</b>')]] });
    for (const [target, fault] of [
      [['a ', 0, 'cat'], 'lacks tag 1'],
      [[1, 'cat', 0], 'wrong place'],
      [[0, 0, 'cat', 1], 'twice'],
    ]) {
      store.edit(target);
      store.confirm();
      expect(store.notice).toContain(fault);
    }
    store.edit([0, 'a cat', 1]);
    store.confirm();
    expect(shown()).toEqual(['confirmed: a cat']);
  });

  it('keeps both texts when two tabs type in one row, until the user chooses', async () => {
    const { server, store } = await open();
    const other = await server.openTab();
    store.edit(['one']);
    other.edit(['a']);
    await pass(5000);
    expect([textsIn(store, 0), textsIn(other, 0)]).toEqual([
      ['one', 'a'],
      ['a', 'one'],
    ]);
    store.settle(store.sheet.shown(0).rivals[0], false);
    await pass(5000);
    expect([textsIn(store, 0), textsIn(other, 0)]).toEqual([['one'], ['one']]);
  });
});
