/** The methods of the Moses server. A call names no languages, so each model has an address of its own. */
import type { Context, Hono } from 'hono';
import { z } from 'zod';
import { UserError } from '../../base/errors.ts';
import type { Range } from '../../text/tokens/token.ts';
import type { Phrase, Translation } from '../../translate/output/translation.ts';
import { checkSize, type Env, readBytes, readQuery } from '../bodies.ts';
import { checked, refusalFor } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { ServedModel } from '../served-model.ts';
import { type Services, workersFor } from '../services.ts';
import { Double, readCall, writeFault, writeReply } from './xml-rpc.ts';

const flag = z
  .unknown()
  .optional()
  .transform((value) => /^(?:true|1)$/.test(String(value)));
const absent = flag.refine((on) => !on, 'is not supported');
const request = z.object({
  text: z.string(),
  align: flag,
  'word-align': flag,
  nbest: z.coerce.number().int().min(0).max(LIMITS.alternatives).default(0),
  'add-score-breakdown': flag,
  sg: absent,
  topt: absent,
});
const update = z.object({ source: z.string(), target: z.string() });

/** Moses counts the words between spaces. Gives the first and the last that a range touches. */
function wordFinder(text: string): (range: Range) => Range {
  const wordAt = new Int32Array(text.length + 1);
  let word = 0;
  for (const { 0: spaced, index } of text.matchAll(/\S+\s*/g))
    wordAt.fill(word++, index, index + spaced.length);
  return ([start, end]) => [wordAt[start], wordAt[Math.max(start, end - 1)]];
}

function alignments({ source, text, phrases, words }: Translation, asked: z.output<typeof request>): object {
  const [inSource, inTarget] = [source, text].map(wordFinder);
  const spans = ({ sourceRange, targetRange, target, children }: Phrase): object[] => {
    const [from, to] = [inSource(sourceRange), inTarget(targetRange)];
    const span = { 'src-start': from[0], 'src-end': from[1], 'tgt-start': to[0], 'tgt-end': to[1] };
    return [...(target ? [span] : []), ...children.flatMap(spans)];
  };
  const links = new Map<string, object>();
  for (const { range, sourceRanges } of words) {
    for (const [[from], [to]] of sourceRanges.map((linked) => [inSource(linked), inTarget(range)]))
      links.set(`${from}-${to}`, { 'source-word': from, 'target-word': to });
  }
  return {
    ...(asked.align && { align: phrases.flatMap(spans) }),
    ...(asked['word-align'] && { 'word-align': [...links.values()] }),
  };
}

function breakdown({ features }: Translation): object {
  const entries = Object.entries(features);
  return {
    fvals: entries.map(([name, value]) => `${name}= ${value}`).join(' '),
    scores: Object.fromEntries(entries.map(([name, value]) => [name, [new Double(value)]])),
  };
}

export function addMoses(app: Hono<Env>, services: Services): void {
  const { guard, models, log } = services;

  async function translate(c: Context<Env>, { edition }: ServedModel, params: unknown): Promise<object> {
    const asked = checked(request, params);
    const { length } = asked.text;
    const workers = workersFor(c, services);
    if (!asked.align && !asked['word-align'] && !asked.nbest)
      return { text: await workers.run(edition, 'tokens', asked.text, checkSize(length)) };
    const args = { text: asked.text.trim().replace(/\s+/g, ' '), alternatives: asked.nbest || 1 };
    const size = checkSize(length, args.alternatives, LIMITS.explained);
    const [list] = (await workers.run(edition, 'explain', args, size)).lines;
    const nbest = list.map((one) => ({
      hyp: one.text,
      totalScore: new Double(one.score),
      ...alignments(one, asked),
      ...(asked['add-score-breakdown'] && breakdown(one)),
    }));
    return { text: list[0].text, ...alignments(list[0], asked), ...(asked.nbest && { nbest }) };
  }

  async function answer(c: Context<Env>, bytes: ArrayBuffer): Promise<unknown> {
    const name = c.req.param('model');
    const { method, params } = readCall(new Uint8Array(bytes));
    if (method === 'system.listMethods') return ['system.listMethods', 'translate', 'updater'];
    if (method === 'translate') return translate(c, models.get(name), params[0]);
    if (method !== 'updater') throw new UserError('there is no such method');
    models.get(name).teach([checked(update, params[0])]);
    return 'Phrase table updated';
  }

  app.post('/RPC2/:model?', async (c) => {
    guard.checkKey(c.env.incoming.headers, readQuery(c));
    const reply = await answer(c, await readBytes(c)).then(writeReply, (error: unknown) => {
      const refusal = refusalFor(error, log);
      if (refusal.status === 503) throw refusal;
      return writeFault(refusal.status, refusal.message);
    });
    return c.body(reply, 200, { 'content-type': 'text/xml; charset=utf-8' });
  });
}
