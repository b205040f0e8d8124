// A scripted model server on loopback, with the habits of OpenAI's and Ollama's.

import { json } from 'node:stream/consumers';
import { serve } from './server.js';

export const refuses = (status, message, details) => ({
  status,
  body: JSON.stringify({ error: { message, ...details } }),
});

export const rateLimited = (wait) => ({
  ...refuses(429, 'Rate limit reached on tokens per min', { type: 'tokens', code: 'rate_limit_exceeded' }),
  headers: { 'retry-after': wait },
});

export const NO_MAX_TOKENS = refuses(
  400,
  "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
  { type: 'invalid_request_error', param: 'max_tokens', code: 'unsupported_parameter' },
);

export const NO_TEMPERATURE = refuses(
  400,
  "Unsupported value: 'temperature' does not support 0 with this model. Only the default (1) value is supported.",
  { type: 'invalid_request_error', param: 'temperature', code: 'unsupported_value' },
);

const ollamaRefuses = (error) => ({ status: 400, body: JSON.stringify({ error }) });

const OPENAI = {
  objection: () => undefined,
  reply: (message) => ({ choices: [{ message, finish_reason: message.isCutOff ? 'length' : 'stop' }] }),
};

const OLLAMA = {
  objection(request, fits) {
    const calls = request.messages.flatMap((message) => message.tool_calls ?? []);
    if (calls.some((call) => typeof call.function.arguments === 'string')) {
      return ollamaRefuses("Value looks like object, but can't find closing '}' symbol");
    }
    if (request.stream !== false) return ollamaRefuses('this mock does not stream');
    if (request.truncate === false && !fits) return ollamaRefuses('the input length exceeds the context length');
  },
  reply({ content = '', tool_calls: calls }) {
    const parsed = ({ function: call }) => ({ function: { ...call, arguments: JSON.parse(call.arguments) } });
    return { message: { role: 'assistant', content, tool_calls: calls?.map(parsed) }, done: true, done_reason: 'stop' };
  },
};

/**
 * `script` gives the replies: a list, or a function of the request. A reply is a message, or a `status` with a `body`.
 * Without one the server stays silent. `asked` has each request as the model saw it.
 * `ollama` is a version. Beyond `context` characters, the oldest messages after the system's are silently dropped.
 */
export async function serveModel(script, { ollama, context = Infinity } = {}) {
  const asked = [];
  const chat = (dialect) => async (request, response) => {
    const body = await json(request);
    const fits = () => JSON.stringify(body.messages).length <= context;
    let message = dialect.objection(body, fits());
    if (!message) {
      while (!fits() && body.messages.length > 2) body.messages.splice(1, 1);
      asked.push(Object.assign(body, { at: Date.now() }));
      response.on('close', () => (body.isClosed = true));
      message = Array.isArray(script) ? script[asked.length - 1] : script(body);
    }
    if (!message) return;
    response.writeHead(message.status ?? 200, message.headers);
    response.end(message.body ?? JSON.stringify(dialect.reply(message)));
  };
  const server = await serve({
    '/v1/models': JSON.stringify({ data: [{ id: 'Large-8B' }, { id: 'Small-1B' }] }),
    '/v1/chat/completions': chat(OPENAI),
    ...(ollama && { '/api/version': JSON.stringify({ version: ollama }), '/api/chat': chat(OLLAMA) }),
  });
  return { asked, server };
}
