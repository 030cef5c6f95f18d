export interface TextSettings {
  language: string;
  /** Tokens lie between ASCII spaces or tabs, and nothing changes them, whatever `case` says. */
  pretokenized: boolean;
  case: 'truecase' | 'lower' | 'keep';
}
