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
  { name: 'kyoto-en-ja', folder: 'kyoto-ja-en', from: 'en', to: 'ja' },
];
