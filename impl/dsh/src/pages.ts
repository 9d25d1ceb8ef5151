// Gangway's pages under DSH's own address, and word to the browser's half of which are on.
import { request, type IncomingMessage, type ServerResponse } from 'node:http'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-host-webserver'
import type { Gangway } from './gangway.ts'

export interface Pages {
  settingsPage: boolean
  picker: boolean
  viewer: boolean
  intercept: string[]
}

const prefix = '/gangway'

export function servePages(ctx: Context, gangway: Gangway, pages: Pages): void {
  const { settingsPage, picker, viewer } = pages
  const served: Record<string, boolean> = { '': settingsPage, picker, view: viewer, api: settingsPage || picker, assets: true }
  ctx.effect(() => ctx.webServer.register({
    kind: 'prefix',
    path: prefix,
    async handler(incoming, response) {
      const { pathname, search } = new URL(incoming.url ?? '', 'http://localhost')
      const rest = pathname.slice(prefix.length + 1)
      if (pathname === prefix) response.writeHead(302, { location: `${prefix}/${search}` }).end()
      else if (served[rest.split('/')[0] ?? ''] !== true) refuse(response, 404, 'Gangway has no such page, or its plugin has it switched off.')
      else await forward(gangway, rest + search, incoming, response)
    },
  }))
  const meta = `<meta name="gangway" content="${encodeURIComponent(JSON.stringify(pages))}">`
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
