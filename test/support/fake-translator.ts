import { findPlaceholders } from '../../src/text/frame/placeholders.ts';

/**
 * Translates word for word, by default into capitals in reverse order, with a closing mark staying last.
 * `say` may give '' to drop a word; `order` arranges the words.
 */
export function fakeTranslator({
  say = (word) => word.toUpperCase(),
  order = (words) => words.toReversed(),
  space = ' ',
} = {}) {
  const lines = [];
  function explain(line, { keep = [] } = {}) {
    if (/[\r\n]/.test(line)) throw new Error(`a line break in ${JSON.stringify(line)}`);
    lines.push(line);
    const kept = new Map([...findPlaceholders(line), ...keep]);
    const tokens = [];
    for (let at = 0, end; at < line.length; at = end) {
      end = kept.get(at) ?? at + 1;
      while (!kept.has(at) && !kept.has(end) && /^[\p{L}\d]{2}/u.test(line.slice(end - 1, end + 1))) end++;
      const source = line.slice(at, end);
      const text = kept.has(at) ? source : say(source);
      if (text.trim()) tokens.push({ text, sourceRanges: [[at, end]] });
    }
    const last = /^[.!?:]$/.test(tokens.at(-1)?.text) ? tokens.splice(-1) : [];
    let text = '';
    const words = [...order(tokens), ...last].map((token) => {
      text += (text && token !== last[0] ? space : '') + token.text;
      return { range: [text.length - token.text.length, text.length], sourceRanges: token.sourceRanges };
    });
    return { text, confidence: 0.75, words };
  }
  return { explain, lines };
}
