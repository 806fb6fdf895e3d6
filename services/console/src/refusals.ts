import type { FastifyError } from 'fastify';
import { InputError } from '#contracts';
import { Refusal } from '#runtime';

/** What a caller is told of an error that is its own fault. The framework's codes are no part of the API. */
export function refusalOf(error: FastifyError): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof InputError)
    return new Refusal(error.code === 'too_large' ? 413 : 400, error.code, error.message);
  const { statusCode = 500, message, validation } = error;
  if (statusCode >= 500) return undefined;
  const unknown = validation?.[0]?.params.additionalProperty;
  return new Refusal(
    statusCode,
    statusCode === 413 ? 'too_large' : 'bad_request',
    unknown ? `"${unknown}" is not known here. /openapi.json lists what is.` : message,
  );
}
