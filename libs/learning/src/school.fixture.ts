import { defaultSettings, type EvidenceMap, type ExtractedDocument, type Page } from '#contracts';
import { parseFormat } from '#formats/files';
import { createLadder, type ExtractionRequest } from '#ladder';
import { type Layout, marksOf } from './index.js';

/** The ladder with lessons kept in memory, as the platform keeps them in its database. */
export async function openSchool(definition?: object, type = 'invoice') {
  const ladder = await createLadder(defaultSettings());
  const savedFormat = definition && (await parseFormat(definition, 'test')).format;
  let layouts: Layout[] = [];
  let count = 0;
  function requestFor(pages: Page[]): ExtractionRequest {
    const marks = marksOf(pages);
    const marked = layouts.filter((layout) => layout.marks.some((mark) => marks.includes(mark)));
    const format = { savedFormats: savedFormat && [savedFormat], formatName: savedFormat?.name };
    return {
      pages,
      type,
      isTypeOpen: type === 'other',
      attachments: [],
      soleDocument: true,
      today: '2025-01-01',
      layouts: marked,
      ...format,
    };
  }
  const read = (pages: Page[]): Promise<ExtractedDocument> => ladder.extract(requestFor(pages));

  async function approve(pages: Page[], changes: object, clicks: EvidenceMap = {}, givenType?: string): Promise<void> {
    const request = { ...requestFor(pages), ...(givenType && { type: givenType, isTypeOpen: false }) };
    const { data, evidence } = await ladder.extract(request);
    count += 1;
    const review = { recordId: `r${count}`, fileId: `f${count}`, by: 'a reviewer', at: new Date(count).toISOString() };
    const approval = { ...review, data: { ...data, ...changes }, evidence: { ...evidence, ...clicks } };
    const { layout, replaced } = await ladder.teach(request, { ...approval, settlesType: !!givenType });
    const kept = layouts.map((old) => ({ ...old, lessons: old.lessons.filter(({ id }) => !replaced.includes(id)) }));
    layouts = JSON.parse(JSON.stringify([...kept, ...(layout ? [layout] : [])]));
  }
  return { read, approve, lessons: () => layouts.flatMap(({ lessons }) => lessons) };
}
