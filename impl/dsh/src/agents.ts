// Follows each agent into its workspace: its tool calls, its turns, and the tools that it has there.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-presets'
import type { ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { askForGrants, withRefusal } from './grants.ts'
import { mount } from './mount.ts'
import type { Site, Sites } from './site.ts'
import { hostSpelling, isWithin, join, linuxSpelling, relative, type Place } from './spelling.ts'

/** Gives the place of an agent's workspace, or undefined for one of the host's own. */
export type PlaceOf = (agent: Agent) => Promise<Place | undefined>

interface Move {
  preset: string | undefined
  epoch: number
  /** The agent has been at work, so a later record for its folder does not move it. */
  settled: boolean
  failed: boolean
  arrival?: Arrival
  done: Promise<Arrival | undefined>
}

interface Arrival {
  place: Place
  preset: string | undefined
  undo: () => Promise<void>
}

/** How long a turn waits for a distro whose latest start failed. */
const retryMs = 2500

export function serveAgents(ctx: Context, sites: Sites): PlaceOf {
  const { places } = sites
  const moves = new Map<Agent, Move>()

  async function find(agent: Agent, kept: Place | undefined): Promise<Place | undefined> {
    const { cwd = process.cwd(), parentSession } = agent.session.header
    const found = await places.place(cwd)
    if (places.leavesAllToDSH) return undefined
    const parent = parentSession && ctx.get('agents')?.get(parentSession)
    const inherited = parent ? moves.get(parent)?.arrival?.place : undefined
    if (kept !== undefined || inherited === undefined || !isWithin(inherited.workspace, cwd)) return kept ?? found
    return { ...inherited, workspace: cwd, linux: linuxSpelling(inherited, cwd) ?? inherited.linux }
  }

  async function move(agent: Agent, next: Move, earlier: Move | undefined): Promise<Arrival | undefined> {
    await earlier?.done.catch(() => undefined)
    const was = (next.arrival = earlier?.arrival)
    const place = await find(agent, next.settled ? was?.place : undefined)
    if (was !== undefined && was.preset === next.preset && was.place.distro === place?.distro) return was
    next.arrival = undefined
    await was?.undo()
    return (next.arrival = place && { place, preset: next.preset, undo: await mount(ctx, sites, agent, place) })
  }

  /** An agent may be older than the plugin, and may change its preset. A move that failed is tried again. */
  function moveOf(agent: Agent, afresh = false): Move {
    const preset = ctx.get('agentPresets')?.composedPreset(agent.ctx)
    const earlier = moves.get(agent)
    const holds = earlier !== undefined && earlier.preset === preset && earlier.epoch === places.epoch && !earlier.failed
    if (holds && (earlier.settled || !afresh)) return earlier
    const next = { preset, epoch: places.epoch, settled: earlier?.settled ?? false, failed: false } as Move
    next.done = sites.outside(() => move(agent, next, earlier))
    next.done.catch(() => (next.failed = true))
    moves.set(agent, next)
    return next
  }

  async function settle(agent: Agent): Promise<Place | undefined> {
    const current = moveOf(agent)
    const arrival = await current.done
    current.settled = true
    places.ofAgents.set(agent, arrival?.place)
    return arrival?.place
  }

  // A later DSH waits for this, and chooses a step's tools before it builds the prompt. The pinned one does neither.
  ctx.on('agent/created', ({ agent }) => moveOf(agent).done.catch(() => undefined) as never)
  ctx.on('system-prompt/assemble', async (_assembly, context, next) => {
    if (context.agent === undefined) return next()
    const before = moves.get(context.agent)?.arrival
    // Without the move the prompt is built all the same, so that the user's message is kept when the request fails.
    const after = await moveOf(context.agent, true).done.catch(() => before)
    return after === before ? next() : ctx.systemPrompt.assemble(context)
  }, { prepend: true })

  // A model that is asked while the distro is out of reach would answer without the project's instructions.
  ctx.on('agent/request', async ({ agent, signal }, next) => {
    const place = await settle(agent)
    if (place !== undefined) {
      const { linux = place.linux } = await places.call('workspaces.reach', { workspace: place.workspace, distro: place.distro, retryMs }, { signal })
      place.linux = linux // a folder on a drive has no Linux path until its distro has answered
    }
    return next()
  })

  async function enter(exec: ToolExecution, next: () => Promise<ToolExecutionResult>): Promise<ToolExecutionResult> {
    if (exec.agent === undefined) return next()
    const place = await settle(exec.agent)
    if (place === undefined) return sites.within(undefined, next)
    const site = sites.ofAgent(place, exec.agent, exec)
    site.grants = await askForGrants(ctx, site, exec)
    const result = await sites.within(site, next)
    nameAsDSHDoes(site, exec)
    return withRefusal(result, site.refusal)
  }
  ctx.on('tools/pre-execute', async (exec, next) => {
    if (exec.agent !== undefined) await settle(exec.agent)
    return next()
  }, { prepend: true })
  ctx.on('tools/execute', enter, { prepend: true })

  ctx.on('agent/disposed', ({ agent }) => { moves.delete(agent) })
  ctx.effect(() => async () => {
    await Promise.all([...moves.values()].map(async (last) => {
      await last.done.catch(() => undefined)
      await last.arrival?.undo()
    }))
  })
  return async (agent) => (await moveOf(agent).done)?.place
}

/** After a call, DSH loads the instructions beside its file. It cannot tell that a Linux path lies in the workspace. */
function nameAsDSHDoes({ place }: Site, exec: ToolExecution): void {
  const given = exec.arguments as { file_path?: unknown } | undefined
  const inside = typeof given?.file_path === 'string' ? relative(place.linux, given.file_path) : undefined
  if (inside) Reflect.set(exec, 'arguments', Object.freeze({ ...given, file_path: hostSpelling(place, join(place.linux, inside)) }))
}
