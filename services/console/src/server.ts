import type { AddressInfo } from 'node:net';
import cookie from '@fastify/cookie';
import rateLimit from '@fastify/rate-limit';
import fastifySSE from '@fastify/sse';
import swagger from '@fastify/swagger';
import { type FastifyError, fastify } from 'fastify';
import { ConfigError } from '#contracts';
import { type Platform, Refusal } from '#runtime';
import { type HealthRoutes, type Listening, urlOf } from '#runtime/monitor';
import { Doorkeeper, hostToListenOn } from './access/doorkeeper.js';
import { addSessionRoutes } from './access/session-routes.js';
import { addCostRoutes } from './cost-routes.js';
import { addDecisionRoutes } from './decision-routes.js';
import { addExportRoutes } from './export-routes.js';
import { addFileRoutes, type SignalOf } from './file-routes.js';
import { addFormRoutes } from './form-routes.js';
import { addFormatRoutes } from './format-routes.js';
import { addLearnedRoutes } from './learned-routes.js';
import { addOperationRoutes } from './operation-routes.js';
import { addPageRoutes } from './page-routes.js';
import { addProgressRoutes } from './progress-routes.js';
import { addQueueRoutes } from './queue-routes.js';
import { addRecordRoutes } from './record-routes.js';
import { refusalOf } from './refusals.js';
import { addWebApp, SECURITY_HEADERS } from './web-app.js';

export async function startApi(platform: Platform, health: HealthRoutes): Promise<Listening> {
  const { http } = platform.config;
  const host = hostToListenOn(http);
  const app = fastify({ forceCloseConnections: true, ajv: { customOptions: { removeAdditional: false } } });
  // Response schemas only document. Serialising by them would drop the fields of users' formats.
  app.setSerializerCompiler(() => JSON.stringify);

  const doorkeeper = new Doorkeeper(http);
  await app.register(cookie);
  await app.register(rateLimit, {
    global: false,
    max: http.requestsPerMinute,
    timeWindow: '1 minute',
    keyGenerator: (request) => doorkeeper.callerOf(request)?.name ?? `address ${request.ip}`,
    errorResponseBuilder: (_request, { max, after }) =>
      new Refusal(
        429,
        'too_many_requests',
        `Over ${max} requests a minute (http.requestsPerMinute). Try again in ${after}.`,
      ),
  });
  app.decorateRequest('caller', '');
  app.addHook('onRequest', app.rateLimit());
  app.addHook('onRequest', async (request, reply) => {
    reply.headers(SECURITY_HEADERS);
    request.caller = doorkeeper.admit(request);
  });
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const refusal = refusalOf(error);
    if (refusal) return reply.code(refusal.statusCode).send({ code: refusal.code, message: refusal.message });
    platform.monitor.log.error({ err: error }, 'a request failed');
    return reply
      .code(error.statusCode ?? 500)
      .send({ code: 'internal', message: 'The request failed, and can be sent again. The log says why.' });
  });

  // Its declarations name a default export, and the module itself is the plugin.
  await app.register(fastifySSE as unknown as typeof fastifySSE.default);
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Sheaf', version: '1', description: 'Files in, checked records out.' },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }, {}],
    },
  });

  const signalOf: SignalOf = (reply) => {
    const gone = new AbortController();
    reply.raw.once('close', () => gone.abort());
    return gone.signal;
  };
  addFileRoutes(app, platform, signalOf);
  addRecordRoutes(app, platform, signalOf);
  addDecisionRoutes(app, platform);
  addOperationRoutes(app, platform);
  addQueueRoutes(app, platform);
  addExportRoutes(app, platform);
  addProgressRoutes(app, platform);
  addPageRoutes(app, platform);
  addFormRoutes(app, platform);
  addSessionRoutes(app, doorkeeper, http);
  addFormatRoutes(app, platform);
  addCostRoutes(app, platform);
  addLearnedRoutes(app, platform);
  await addWebApp(app);

  // These show no document, so they need no token.
  const unlisted = { schema: { hide: true }, config: { role: 'anyone' } } as const;
  app.get('/openapi.json', unlisted, async () => app.swagger());
  for (const [path, answer] of Object.entries(health)) {
    app.get(
      path,
      { ...unlisted, config: { role: path === '/metrics' ? 'read' : 'anyone' } },
      async (_request, reply) => {
        const { status, type, body } = await answer();
        return reply.code(status).type(type).send(body);
      },
    );
  }

  await app.listen({ host, port: http.port }).catch((error: NodeJS.ErrnoException) => {
    throw new ConfigError(
      `Cannot listen on ${host}:${http.port} (${error.code}). Choose another http.port, or pass --port.`,
    );
  });
  return { url: urlOf(app.server.address() as AddressInfo), stop: () => app.close() };
}
