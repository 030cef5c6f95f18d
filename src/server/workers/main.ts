/** Where a thread begins. */
import { on } from 'node:events';
import { type MessagePort, parentPort, threadId } from 'node:worker_threads';
import { UserError } from '../../base/errors.ts';
import { numberThisThread } from '../../base/kernel-memory.ts';
import { Translator } from '../../translate/translator.ts';
import type { Answer, Order, Update } from './messages.ts';
import { type TaskName, TASKS } from './tasks.ts';

numberThisThread(threadId);

const port = parentPort as MessagePort;
const translators = new Map<string, Translator>();
const answer = (message: Answer): void => port.postMessage(message);

async function apply(name: string, { model, corrections, learnt, struck, glossary }: Update): Promise<void> {
  if (model) translators.set(name, await Translator.fromModel(model));
  const translator = translators.get(name) as Translator;
  if (glossary) translator.setGlossary(glossary);
  if (struck) translator.setStruck(struck);
  if (corrections) translator.setCorrections(corrections);
  for (const correction of learnt ?? []) translator.learn(correction);
}

for await (const [order] of on(port, 'message')) {
  const { name, update, task, args } = order as Order;
  try {
    if (update) {
      await apply(name, update);
      answer('updated');
    }
    answer({ value: await TASKS[task as TaskName](translators.get(name) as Translator, args as never) });
  } catch (error) {
    answer({ error: error as Error, user: error instanceof UserError });
  }
}
