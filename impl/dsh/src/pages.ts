// Gangway's pages under DSH's own address, and word to the browser's half of which are on.
import { request, type IncomingMessage, type ServerResponse } from 'node:http'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-host-webserver'
import type { Gangway } from './gangway.ts'
import type { Login } from './newer.ts'
import type { Config } from './settings.ts'

const prefix = '/gangway'

export function servePages(ctx: Context, gangway: Gangway, { parts, problems, intercept }: Config): void {
  const { settingsPage, picker, viewer } = parts
  if ([settingsPage, picker, viewer].every((part) => part === false)) return
  const pages = new Map(Object.entries({ '': settingsPage, picker, view: viewer }))
  // The others serve the pages, or answer the browser's half.
  const partOf = (first: string) => pages.get(first) ?? (first !== 'picture' || viewer)
  ctx.effect(() => ctx.webServer.register({
    kind: 'prefix',
    path: prefix,
    async handler(incoming, response) {
      const { pathname, search } = new URL(incoming.url ?? '', 'http://localhost')
      const rest = pathname.slice(prefix.length + 1)
      const part = partOf(rest.split('/')[0] ?? '')
      // The newest DSH asks for its login before it calls a route. Some before it leave that to the route.
      const rejection = (ctx.get('connection') as Login | undefined)?.requestRejection?.(incoming)
      if (rejection !== undefined) refuse(response, rejection, 'Open DSH by the address that it printed, which logs you in.')
      else if (pathname === prefix) response.writeHead(302, { location: `${prefix}/${search}` }).end()
      else if (part instanceof Error) refuse(response, 503, part.message)
      else if (!part) refuse(response, 404, 'Gangway\'s plugin has this page switched off.')
      else await forward(gangway, rest + search, incoming, response)
    },
  }))
  const on = { settingsPage: settingsPage !== false, picker: picker === true, viewer: viewer === true, intercept, problems }
  const meta = `<meta name="gangway" content="${encodeURIComponent(JSON.stringify(on))}">`
  ctx.effect(() => ctx.webServer.tapIndex((html) => html.replace('<head>', `<head>${meta}`)))
}

/** Gangway's guard judges the caller, from its own headers and address. */
async function forward(gangway: Gangway, rest: string, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const fail = (error: unknown) => { refuse(response, 503, (error as Error).message) }
  const opened = await gangway.call('web.open', {}).catch(fail)
  if (opened === undefined) return
  const callers = [incoming.headers['x-forwarded-for'] ?? [], incoming.socket.remoteAddress ?? 'unknown'].flat()
  const headers = { ...incoming.headers, 'x-forwarded-for': callers.join(', ') }
  const outgoing = request(opened.url + rest, { method: incoming.method, headers, agent: false }, (answer) => {
    // stream.pipeline would throw, and so end DSH, if the browser had gone already.
    answer.on('error', () => response.destroy()).pipe(response.writeHead(answer.statusCode ?? 502, answer.headers))
  })
  response.on('close', () => outgoing.destroy())
  incoming.pipe(outgoing).on('error', fail)
}

function refuse(response: ServerResponse, status: number, message: string): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(message)
}
