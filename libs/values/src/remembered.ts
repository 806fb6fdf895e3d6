/** Room for the vocabulary of a few hundred documents. */
const MOST_TEXTS = 20_000;
/** A longer text seldom comes twice. */
const LONGEST_TEXT = 64;

/** Keeps a pure function's answers for short texts, since documents repeat their words. Callers must not change an answer. */
export function remembered<Answer>(compute: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined || answers.has(text)) return known as Answer;
    const answer = compute(text);
    if (answers.size >= MOST_TEXTS) answers.clear();
    if (text.length <= LONGEST_TEXT) answers.set(text, answer);
    return answer;
  };
}

/** The same for an object that does not change, for as long as it lives. Only the object tells two calls apart. */
export function onceFor<Subject extends object, More extends unknown[], Answer>(
  compute: (subject: Subject, ...more: More) => Answer,
): (subject: Subject, ...more: More) => Answer {
  const answers = new WeakMap<Subject, Answer>();
  return (subject, ...more) => {
    if (!answers.has(subject)) answers.set(subject, compute(subject, ...more));
    return answers.get(subject) as Answer;
  };
}
