/** The server words its messages for the command line too, whose options mean nothing here. */

const WORDINGS: [option: RegExp, words: string][] = [
  [/\bwith --encoding\b/g, 'in the field “Encoding”'],
  [/--encoding\b/g, 'the encoding'],
  [/--from\b/g, 'the source language'],
  [/--to\b/g, 'the target language'],
  [/--original\b/g, 'the original'],
  [/--translation\b/g, 'the translation'],
];
const OPTION = /(?<=^|[ (`])--(?=[a-z])/g;

export const asksForEncoding = (error?: Error): boolean => !!error?.message.includes('--encoding');

/** An option that the page has is called by its name here. Advice about any other, or about a command, is left out. */
export function plainWords(message: string): string {
  const reworded = WORDINGS.reduce((text, [option, words]) => text.replace(option, words), message);
  const [problem, ...advice] = reworded.split(/(?<=\.) (?=[\p{Lu}"])/u);
  const text = [
    problem.replace(OPTION, ''),
    ...advice.filter((sentence) => sentence.search(OPTION) < 0 && !sentence.includes('"tsuji ')),
  ].join(' ');
  // A file's name keeps its case.
  return text.replace(/^\p{Ll}(?=\p{Ll}* )/u, (first) => first.toUpperCase());
}
