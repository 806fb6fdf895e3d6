import type { Issue } from '#contracts';
import type { Finding } from './follow.js';
import type { Lesson } from './lesson.js';
import type { Answer } from './recall.js';

export function conflict(path: string, { evidence: first }: Finding, { evidence: rival }: Finding): Issue {
  const readings =
    first.text === rival.text ? 'which can be read in two ways' : `but as "${rival.text}" on page ${rival.page}`;
  const message = `${path.slice(1)} was read as "${first.text}" on page ${first.page}, ${readings}.`;
  return { code: 'conflict', cause: 'field', path, message };
}

/** Where the extractor was wrong before, its value does not pass unseen; nor does a gap that may be OCR's. */
export function isUnmet({ lesson, mayBeMissed }: Answer, hasOwnValue: boolean): boolean {
  const expectsValue = lesson.kind === 'field' ? lesson.ways.length > 0 : lesson.field.startsWith('seller_');
  return lesson.isCorrection && expectsValue && (hasOwnValue || mayBeMissed);
}

export function unmet(path: string, lesson: Lesson): Issue {
  const label = lesson.kind === 'field' ? lesson.ways[0]?.place.label : undefined;
  const place = label ? `by "${label}", where` : 'where';
  const message = `${path.slice(1)} was not found ${place} a reviewer found it on an earlier document of this issuer. Compare it with the page.`;
  return { code: 'lesson_unmet', cause: 'field', path, message };
}

const OF_A_READING =
  /^(?:ambiguous\w*|checksum|conflict|date_without_year|lesson_unmet|low_confidence|missing|no_evidence|rungs_disagree|unlabelled|unreadable_value|wrong_type)$/;

/** Whether an issue only doubts how a value was read. A stamp that says "void" does not, though it points at the total. */
export const isAboutReading = ({ code }: Issue): boolean => OF_A_READING.test(code);
