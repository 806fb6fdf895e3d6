import { type Envelope, parseSplitRequest, startsAsPdf, topics } from '#contracts';
import { type Delivery, defineStage, fileOf, submit, submitPdf } from '#runtime';
import { sha256Of } from '#store/blobs';

function deliveryOf({ deliveryId, key, headers, sentAt }: Envelope, sha256: string): Delivery {
  const { name, format, split: _split, ...otherHeaders } = headers;
  return {
    id: deliveryId,
    name: name || key || `message-${deliveryId.split('/').slice(0, 2).join('-')}`,
    sha256,
    channel: 'kafka',
    // A producer sets the time, and may set none or a wrong one.
    receivedAt: new Date(sentAt > 0 ? Math.min(sentAt, Date.now()) : Date.now()),
    headers: otherHeaders,
    format: format || undefined,
  };
}

/** Takes the public topic, whose values are files' raw bytes, or pointers. */
export const documentsStage = defineStage({
  name: 'ingest.documents',
  consumes: topics.documents,
  async handle(envelope, context) {
    const delivery = deliveryOf(envelope, await context.blobs.put(envelope.value));
    const { split } = envelope.headers;
    const file = fileOf({ ...delivery, split: split ? parseSplitRequest(split) : undefined });
    const isPdf = startsAsPdf(envelope.value) && envelope.value.length <= context.config.limits.fileBytes;
    await (isPdf ? submitPdf : submit)(context, file);
  },
  giveUp: (envelope, issue, context) => submit(context, fileOf(deliveryOf(envelope, sha256Of(envelope.value))), issue),
});
