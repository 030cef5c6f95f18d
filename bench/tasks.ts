import { join } from 'node:path';

export interface Task {
  name: string;
  /** Under data/, if not the name. */
  folder?: string;
  from: string;
  to: string;
  pretokenized?: boolean;
  /** Recorded on two cores: seconds from raw text to a tuned model, by kind of search. */
  mosesSeconds?: { phrase: number; hiero?: number };
}

export const TASKS: Task[] = [
  { name: 'tatoeba-ar-en', from: 'ar', to: 'en', mosesSeconds: { phrase: 164 } },
  { name: 'tatoeba-zh-en', from: 'zh', to: 'en', mosesSeconds: { phrase: 200 } },
  { name: 'tatoeba-ja-en', from: 'ja', to: 'en', mosesSeconds: { phrase: 310, hiero: 726 } },
  { name: 'tatoeba-it-en', from: 'it', to: 'en', mosesSeconds: { phrase: 231 } },
  {
    name: 'tanaka-en-ja',
    from: 'en',
    to: 'ja',
    pretokenized: true,
    mosesSeconds: { phrase: 181, hiero: 341 },
  },
  { name: 'kyoto-ja-en', from: 'ja', to: 'en', mosesSeconds: { phrase: 1216 } },
  { name: 'software-en-de', from: 'en', to: 'de' },
  { name: 'bible-en-zu', from: 'en', to: 'zu' },
  { name: 'kyoto-en-ja', folder: 'kyoto-ja-en', from: 'en', to: 'ja' },
];

export function taskNamed(wanted: string): Task {
  const task = TASKS.find(({ name }) => name === wanted);
  if (!task) throw new Error(`there is no task ${wanted}`);
  return task;
}

export const stemOf = (data: string, { name, folder = name }: Task, set: string): string =>
  join(data, folder, set);

export function trainingArguments(
  data: string,
  task: Task,
  out: string,
  corpora = [stemOf(data, task, 'train')],
): string[] {
  return [
    ...['train', ...corpora, '--dev', stemOf(data, task, 'dev'), '--from', task.from, '--to', task.to],
    ...['--out', out, '--threads', '2', ...(task.pretokenized ? ['--pretokenized'] : [])],
  ];
}

export const tokenizerOf = ({ pretokenized, to }: Task): 'none' | 'char' | '13a' =>
  pretokenized ? 'none' : to === 'ja' ? 'char' : '13a';
