// A DSH plugin through which the harness drives that DSH.
import { createInterface } from 'node:readline'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type {} from '@deepseek-ai/dsh-host-webserver'
import type { ApprovalOutcome } from '@deepseek-ai/dsh-user-approval'
import { witness } from './callers.ts'
import { Conversations, type Session, type ToolCall } from './conversations.ts'
import { endDSH, openLine } from './line.ts'
import { joinLoopback, type Loopback } from './loopback.ts'
import { browse, findPickers, type PickerCall } from './pickers.ts'
import { preparePresets } from './presets.ts'
import { killChildren, Rows } from './rows.ts'
import { loginAddress, scopeOfPreset, toolsOf } from './versions.ts'

interface Config {
  plugin: string
  /** The folders of the presets that come with the plugin. */
  presets: string[]
  loopback?: Loopback
}

interface Exchange {
  signal: AbortSignal
  ask: (question: string) => Promise<ApprovalOutcome>
}

/** A request, or with no op, the cancellation of one or the answer to its question. */
interface Incoming {
  id: number
  op?: keyof ReturnType<typeof operations>
  params: unknown
  outcome?: ApprovalOutcome
}

export const name = 'conform-driver'
export const inject = ['loader']

export function apply(ctx: Context, config: Config): void {
  if (config.loopback !== undefined) joinLoopback(config.loopback)
  // The root needs no injection. With one, the driver would end whenever a service of the plugin's does.
  const ops = operations(ctx.root, config)
  const { input, output } = openLine()
  output.on('error', () => undefined)
  const send = (message: object) => output.write(JSON.stringify(message, wellFormed) + '\n')
  const open = new Map<number, { abort: AbortController; answer?: (outcome: ApprovalOutcome) => void }>()

  async function receive({ id, op, params, outcome }: Incoming): Promise<void> {
    if (op === undefined) {
      if (outcome === undefined) open.get(id)?.abort.abort()
      else open.get(id)?.answer?.(outcome)
      return
    }
    const exchange = { abort: new AbortController() }
    const ask = (question: string) => new Promise<ApprovalOutcome>((answer) => {
      open.set(id, { ...exchange, answer })
      send({ id, question })
    })
    open.set(id, exchange)
    const began = performance.now()
    try {
      const result = await (ops[op] as (params: unknown, exchange: Exchange) => unknown)(params, { signal: exchange.abort.signal, ask })
      send({ id, result: result ?? {}, ms: performance.now() - began })
    } catch (error) {
      send({ id, error: error instanceof Error ? error.message : String(error) })
    }
    open.delete(id)
  }

  createInterface({ input })
    .on('line', (line) => void receive(JSON.parse(line) as Incoming))
    .on('close', endDSH)
}

const wellFormed = (_key: string, value: unknown) => (typeof value === 'string' ? value.toWellFormed() : value)

function operations(ctx: Context, { plugin, presets }: Config) {
  const conversations = new Conversations(ctx)
  const rows = new Rows(ctx, plugin)
  const entries = () => [...ctx.loader.entries()]
  const files = () => ctx.get('fs') as Context['fs']

  return {
    async ready({ preset }: { preset: string }) {
      await ctx.loader.await()
      await rows.settle()
      const own = { rows: rows.own().map(({ options }) => options.id), presets: await preparePresets(ctx, presets) }
      await scopeOfPreset(ctx, preset) // or the first tool call would wait for it
      const url = `http://127.0.0.1:${String(ctx.webServer.port)}/`
      return { ...own, env: { ...process.env }, url, login: loginAddress(ctx, url) }
    },

    configure: ({ config }: { config: object }) => rows.configure(config),

    forget: () => conversations.end(),

    async unload() {
      await conversations.end()
      await rows.unload()
    },

    async load({ env, folder, config: settings }: { env: Record<string, string>; folder: string; config: object }) {
      for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name)
      Object.assign(process.env, env)
      process.chdir(folder)
      await rows.load(settings)
      await preparePresets(ctx, presets)
    },

    async look({ session }: { session: Session }) {
      // On Windows, DSH has PowerShell in the place of bash.
      const onWindows = entries().filter(({ options }) => ['tool-pwsh', 'tool-fs', 'tool-fs-search', 'tool-jobs'].includes(options.id))
      if (session.preset === 'windows') await Promise.all(onWindows.map((entry) => entry.update({ disabled: false })))
      return conversations.look(await conversations.agent(session))
    },

    /** The tools that an agent has and that DSH alone would not give it, by where they were registered. */
    async added({ session }: { session: Session }) {
      const agent = await conversations.agent(session)
      const preset = await scopeOfPreset(ctx, session.preset ?? 'standard')
      const standard = await scopeOfPreset(ctx, 'standard')
      const stock = (name: string) =>
        ctx.tools.get(name) === undefined && ctx.tools.get(name, agent) === ctx.tools.get(name, preset) && ctx.tools.get(name, standard) !== undefined
      return toolsOf(ctx, agent).map((tool) => tool.name).filter((name) => !stock(name))
    },

    /** Says who has touched the file that was being watched, and watches another. */
    witness({ name: next }: { name: string }) {
      const seen = { ...witness }
      Object.assign(witness, { name: next, plugin: false, dsh: false })
      return seen
    },

    call: (call: ToolCall, { signal, ask }: Exchange) => conversations.call(call, signal, ask),
    readFile: async ({ path }: { path: string }) => ({ text: await files().readText(await files().resolve(path)) }),
    countEntries: async ({ path }: { path: string }) => (await files().listDir(await files().resolve(path))).length,
    /** Looks for files as DSH does for a project's instructions, and counts those that are there. */
    async seek({ paths }: { paths: string[] }) {
      let found = 0
      for (const path of paths) if (await files().stat(await files().resolve(path)) !== undefined) found++
      return found
    },
    /** Within a step DSH puts off that search, which each file tool would otherwise start beside the next call. */
    async openStep({ session }: { session: Session }) { (await conversations.agent(session)).session.append('step/start', { turn: 1, step: 1 }) },
    findPickers: () => findPickers(ctx, rows.own()),
    browse: (call: PickerCall) => browse(ctx, call),
    killChildren,

    /** Adds another plugin, from its script. */
    async mount({ script }: { script: string }) { await ctx.plugin(await import(script) as { apply: () => void }) },
    /** Disables one of the profile's rows, or changes its config, as an edit of the patch file would. */
    async changeRow({ id, ...change }: { id: string }) { await entries().find(({ options }) => options.id === id)?.update(change) },
    /** Calls one of DSH's services as its page would, outside any tool. With a session, its agent is the first argument. */
    async service({ name, method, args, session }: { name: string; method: string; args: unknown[]; session?: Session }) {
      const service = ctx.get(name) as Record<string, (...given: unknown[]) => unknown>
      return { value: await service[method]?.(...(session === undefined ? [] : [await conversations.agent(session)]), ...args) }
    },
  } satisfies Record<string, (params: never, exchange: Exchange) => unknown>
}
