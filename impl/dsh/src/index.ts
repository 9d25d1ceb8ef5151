// Gangway's plugin for DeepSeek Harness: the row "gangway", which holds the settings and runs the program.
// The row in routing.ts keeps WSL workspaces off the host meanwhile. spec/contributing/dsh-plugin.md explains both.
import type { Context } from '@deepseek-ai/cordis'
import { fixEscalation } from './escalation.ts'
import { Gangway } from './gangway.ts'
import { servePages } from './pages.ts'
import type {} from './routing.ts'
import { readConfig } from './settings.ts'
import { addWslxTools } from './wslx.ts'

export const name = 'gangway'
export const inject = ['gangwayPlaces', 'sandboxPolicy', 'tools']

export async function apply(ctx: Context, given: unknown): Promise<void> {
  const config = readConfig(given)
  const { parts, problems, settings } = config
  for (const cause of problems) console.error(`gangway: ${cause}`)
  const gangway = new Gangway(settings)
  ctx.effect(() => () => { gangway.close() })
  ctx.effect(() => ctx.gangwayPlaces.attach({ gangway, tools: parts.tools, terminal: parts.terminal, whereabouts: settings }))
  if (parts.escalationFix === true) fixEscalation(ctx, ctx.gangwayPlaces)
  ctx.inject(['webServer'], (web) => { servePages(web, gangway, config) })
  if (parts.wslxTools === true) await addWslxTools(ctx, gangway)
}
