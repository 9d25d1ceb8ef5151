// For each of DSH's services, which calls go to a distro. There, a method that the plugin does not know is refused.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ShellExecRequest } from '@deepseek-ai/dsh-shell'
import type { PlaceOf } from './agents.ts'
import type { Diversion } from './divert.ts'
import { codeOf, isOwnFailure, unserved } from './dsh.ts'
import { distroFiles, isInDistro } from './files.ts'
import { isProbed } from './looks.ts'
import type { Policy, ShellSpec, TerminalSpec } from './newer.ts'
import { isSaved } from './output.ts'
import { confine, distroProcesses } from './processes.ts'
import { distroShell } from './shell.ts'
import type { Site, Sites } from './site.ts'
import { isAnchored, isWithin, linuxSpelling } from './spelling.ts'
import { distroShellPath, openTab } from './terminals.ts'

const fileReads = ['resolve', 'lstat', 'stat', 'readText', 'streamText', 'readBytes', 'readByteRange', 'processPath', 'fileUrl']

function serve(service: string, methods: object, method: string, args: unknown[]): unknown {
  if (!Object.hasOwn(methods, method)) throw unserved(`its service ${service} has a method ${method} that the plugin does not know`)
  return Reflect.apply(Reflect.get(methods, method) as () => unknown, methods, args)
}

export function diversions(ctx: Context, sites: Sites, placeOf: PlaceOf): Record<string, Diversion> {
  const { places } = sites
  const forDSH: Diversion = (_method, args, own) => sites.outside(() => own(...args))

  /** The host reads a drive itself, so from a workspace there only Linux's own paths go to the distro. */
  async function siteOfPath(path: string, cwd: string | undefined): Promise<Site | undefined> {
    const around = cwd === undefined ? undefined : await places.recall(cwd)
    const fromThere = around !== undefined && (around.share !== undefined || (/^[/~]/.test(path) && !isWithin(around.workspace, path)))
    // A workspace under /tmp can be seen only from its own sandbox.
    const holder = places.around(path)
    const onShare = holder?.share === undefined ? places.shareAround(path) : holder
    const place = fromThere && (onShare === undefined || onShare.distro === around.distro) ? around : onShare
    return place && sites.ofDSH(place)
  }

  return {
    fs(method, args, own) {
      const [subject, options, signal] = args as [unknown, { cwd?: string; signal?: AbortSignal } | undefined, AbortSignal | undefined]
      const errand = sites.errand()
      const target = args.find(isInDistro)
      const site = errand?.site ?? (target && sites.ofDSH(target.place))
      if (site !== undefined) {
        const path = typeof subject === 'string' ? subject : (subject as { displayPath?: string } | undefined)?.displayPath
        if (target === undefined && fileReads.includes(method) && isSaved(ctx, path ?? '')) return sites.within(undefined, () => own(...args))
        return serve('fs', distroFiles(site), method, args)
      }
      if (errand !== undefined || (method !== 'resolve' && method !== 'lstat') || typeof subject !== 'string') return own(...args)
      return siteOfPath(subject, options?.cwd).then(async (found) => {
        if (found === undefined) return own(...args)
        const reachesItself = method === 'resolve' && isProbed(subject)
        if (!reachesItself) await found.call('workspaces.reach', {}, { signal: options?.signal ?? signal })
        return serve('fs', distroFiles(found), method, args)
      })
    },

    shell(method, args, own) {
      const [request] = args as [ShellExecRequest | undefined]
      const site = sites.at(request?.workdir)
      if (site === undefined) return own(...args)
      if (method !== 'resolve') return serve('shell', distroShell(site), method, args)
      // DSH's own shell knows the user's limits. It would run a call that names no folder or policy in its own.
      const agent = site.tool?.agent
      const folder = agent === undefined ? site.place.workspace : sites.folderOf(agent)
      const given = { workdir: folder, ...request, sandboxPolicy: request?.sandboxPolicy ?? ctx.sandboxPolicy.resolve({ session: agent?.session }) }
      const limit = (asked: object) => sites.within(undefined, () => own({ ...given, ...asked })) as ShellSpec
      // The bash tool has joined the model's workdir to the workspace by Windows' rules.
      const { workdir = given.workdir } = (site.tool?.name === 'bash' ? site.tool.arguments : {}) as { workdir?: string }
      const from = linuxSpelling(site.place, folder)
      return {
        ...limit({}), stderrMaxBytes: limit({ stdoutMaxBytes: undefined }).stdoutMaxBytes,
        workdir: isAnchored(workdir) || from === undefined || from === site.place.linux ? workdir : `${from}/${workdir}`,
      }
    },

    subprocess(method, args, own) {
      const [first] = args as [string | { cwd?: string } | undefined]
      const site = sites.at(typeof first === 'object' ? first.cwd : undefined)
      if (site === undefined) return own(...args)
      if (site.tool !== undefined || method === 'spawn') return serve('subprocess', distroProcesses(site), method, args)
      // This is a person's tab. Its menu has the distro first, and then the host's shells.
      if (places.leavesTabsToDSH()) return sites.within(undefined, () => own(...args))
      const shell = distroShellPath(site.place)
      if (method === 'terminalEnvironment') return Promise.resolve({ platform: 'posix', defaultShell: shell })
      if (method === 'resolveExecutable' && first === shell) return Promise.resolve(shell)
      const hasChosen = sites.errand() !== undefined
      if (method === 'spawnTerminal' && (!hasChosen || (first as TerminalSpec).argv[0] === shell)) return openTab(site, places.call, first as TerminalSpec)
      return hasChosen ? sites.within(undefined, () => own(...args)) : serve('subprocess', distroProcesses(site), method, args)
    },

    sandbox(method, args, own) {
      const site = sites.at((args[1] as Partial<Policy> | undefined)?.workspaceRoot)
      return site === undefined ? own(...args) : serve('sandbox', { confine }, method, args)
    },

    terminalController(method, args, own) {
      if ((method !== 'shells' && method !== 'create') || sites.errand() !== undefined) return own(...args)
      const agent = args[0] as Agent
      return placeOf(agent).then((place) => sites.within(place && sites.ofAgent(place, agent), () => own(...args)))
    },

    // These two keep paths as the host spells them, and read DSH's own folders, even for a tool.
    workingDirectory(method, args, own) {
      const answer = forDSH(method, args, own)
      if (method !== 'ensure') return answer
      // DSH asks before each prompt, and a failure there would lose the user's message. The next call gives the cause.
      return (answer as Promise<string>).catch((error: unknown) => {
        const folder = sites.folderOf(args[0] as Agent)
        const isMissing = codeOf(error) === 'WORKING_DIRECTORY_UNAVAILABLE' && places.around(folder) !== undefined
        if (!(isMissing || isOwnFailure(error)) || (args[1] as AbortSignal | undefined)?.aborted === true) throw error
        return folder
      })
    },
    skills(method, args, own) {
      const { cwd } = (args[1] ?? {}) as { cwd?: string }
      const place = method === 'get' && cwd !== undefined ? places.around(cwd) : undefined
      const skill = forDSH(method, args, own)
      return place === undefined ? skill : withLinuxBase(sites.ofDSH(place), skill as Promise<Skill | undefined>)
    },

    /** Two distros may each have a folder of one name. */
    workspaceRegistry(method, args, own) {
      const [path, title, ...rest] = args
      if (method !== 'create' || typeof path !== 'string' || title !== undefined) return own(...args)
      return places.place(path).catch(() => undefined).then((place) => (
        own(path, place && `${path.split(/[\\/]/).findLast(Boolean) ?? ''} (${place.distro})`, ...rest)
      ))
    },
  }
}

interface Skill { resourceBase?: { kind: string; path?: string } }

/** The model is told to run a skill's scripts from its base folder. */
async function withLinuxBase(site: Site, loading: Promise<Skill | undefined>): Promise<Skill | undefined> {
  const skill = await loading
  const path = skill?.resourceBase?.path
  if (path === undefined) return skill
  const { linux } = await site.call('paths.convert', { path, mode: 'danger-full-access' }).catch(() => ({ linux: path }))
  return { ...skill, resourceBase: { kind: 'directory', path: linux } }
}
