/** Splits where KenLM does: at spaces, tabs, line ends and NULs, but not at the other spaces of Unicode. */
export function splitWords(line: string): string[] {
  return line.match(/[^ \t\r\n\0]+/g) ?? [];
}
