const ASCII = /^[ -~]*$/;
const UNDECOMPOSED: Record<string, string> = { ł: 'l', ß: 'ss', ø: 'o', đ: 'd', œ: 'oe', æ: 'ae', ı: 'i' };

/** Typographic dashes, quotes and spaces as their plain forms. The length stays the same. */
export function plain(text: string): string {
  if (ASCII.test(text)) return text;
  return text
    .replace(/[\u2010-\u2015\u2212\u00ad]/g, '-')
    .replace(/[\u2018\u2019\u02bc\u00b4`]/g, "'")
    .replace(/\s/g, ' ');
}

/** Lower case without diacritics; punctuation stays. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return plain(text)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[łßøđœæı]/g, (letter) => UNDECOMPOSED[letter] ?? letter);
}

/** Only the folded letters and digits, for comparing two spellings. */
export function textKey(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]/gu, '');
}

/** `matchAll`, which copies its pattern on every call, without the copy. The pattern is global. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === '') pattern.lastIndex += 1;
  }
  return matches;
}
