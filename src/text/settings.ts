import { z } from 'zod';

/** How one side of a corpus is read. docs/text.md describes each key. */
export const textSchema = z.strictObject({
  case: z.enum(['truecase', 'lower', 'keep']).default('truecase'),
  punctuation: z.boolean().default(true),
  numbers: z.enum(['keep', 'digits']).default('keep'),
  tokenizer: z.enum(['standard', 'web1t']).default('standard'),
  patentSymbols: z.boolean().default(false),
});

/** A key that is left out has its default. */
export interface TextSettings extends z.input<typeof textSchema> {
  language: string;
  /** Tokens lie between ASCII spaces or tabs, and nothing changes them, whatever the other keys say. */
  pretokenized: boolean;
  /** A line is never cut into sentences. */
  wholeLines?: boolean;
  case: z.output<typeof textSchema>['case'];
}
