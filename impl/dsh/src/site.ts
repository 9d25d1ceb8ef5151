// On whose behalf a call of one of DSH's services is made, and so where it acts.
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Call } from './gangway.ts'
import type { Approve } from './link.ts'
import type { Policy, WorkingDirectory } from './newer.ts'
import type { Places } from './places.ts'
import type { Scope } from './protocol.ts'
import { linuxSpelling, type Place } from './spelling.ts'

/** A place in a distro, with the rights of whoever acts there. */
export interface Site {
  place: Place
  /** Calls Gangway in the site's scope, which params may override. */
  call: Call
  /** The tool call that acts. There is none when DSH looks for itself, or a person uses a terminal tab. */
  tool?: ToolExecution
  /** What the user has granted for this tool call. */
  grants: string[]
  /** The latest failure that a grant would have prevented. */
  refusal?: { message: string; grant: string }
}

/** What an agent is doing. The site is absent in a workspace of the host's own. */
export interface Errand {
  site?: Site
  /** The agent whose turn it was when the errand began. */
  initiator?: Agent
}

export class Sites {
  readonly places: Places
  private readonly ctx: Context
  private readonly errands = new AsyncLocalStorage<Errand | undefined>()

  constructor(ctx: Context, places: Places) {
    this.ctx = ctx
    this.places = places
  }

  /** Whatever work calls, however late, belongs to this site, or with none to the host. */
  within<T>(site: Site | undefined, work: () => T): T {
    return this.errands.run({ site, initiator: this.initiator() }, work)
  }

  /** Whatever work calls is DSH's own business. */
  outside<T>(work: () => T): T {
    return this.errands.run(undefined, work)
  }

  /** A subagent's turns start within its parent's tool call, and are no part of it. */
  errand(): Errand | undefined {
    const errand = this.errands.getStore()
    const initiator = errand && this.initiator()
    return initiator === undefined || initiator === errand?.initiator ? errand : undefined
  }

  /** The site of a call about a folder: the errand's, or else that of the workspace around it. */
  at(folder: string | undefined): Site | undefined {
    const errand = this.errand()
    if (errand !== undefined) return errand.site
    const place = folder === undefined ? undefined : this.places.around(folder)
    return place && this.ofDSH(place)
  }

  /** DSH itself only reads, unless it names a policy. */
  ofDSH(place: Place): Site {
    return this.siteOf(place, () => ({ scope: { mode: 'read-only', ...(place.linux !== '/' && { workspace: place.workspace }) } }))
  }

  ofAgent(place: Place, agent: Agent, tool?: ToolExecution): Site {
    return Object.assign(this.siteOf(place, () => rightsOf(this.ctx, agent, tool, place.workspace)), { tool })
  }

  /** Where an agent's relative paths start, as the host spells it. */
  folderOf(agent: Agent): string {
    return (this.ctx.get('workingDirectory') as WorkingDirectory | undefined)?.get(agent.session) ?? agent.session.header.cwd ?? process.cwd()
  }

  /** The rights are found at the first call. Many tools make none, and DSH looks at the share to name a policy. */
  private siteOf(place: Place, findRights: () => Rights): Site {
    let rights: Rights | undefined
    const site: Site = {
      place,
      grants: [],
      call: async (method, params, options) => {
        const { scope, approve } = (rights ??= findRights())
        try {
          return await this.places.call(method, { distro: place.distro, ...scope, grants: site.grants, ...params }, { approve, ...options })
        } catch (error) {
          const { message, grant } = error as { message: string; grant?: string }
          if (grant !== undefined) site.refusal = { message, grant }
          throw error
        }
      },
    }
    return site
  }

  private initiator(): Agent | undefined {
    return this.ctx.get('agents')?.currentInitiator()
  }
}

interface Rights {
  scope: Scope
  approve?: Approve | undefined
}

/** What an agent may do now. folder is the one that its session began in. */
export function rightsOf(ctx: Context, agent: Agent | undefined, tool: ToolExecution | undefined, folder = agent?.session.header.cwd): Rights {
  const { mode, workspaceRoot } = ctx.sandboxPolicy.resolve({ session: agent?.session })
  // Only a DSH that has this service ever moves a session's root.
  const workspace = ctx.get('workingDirectory') === undefined ? folder ?? workspaceRoot : workspaceRoot
  const approve = tool && approverOf(ctx, tool)
  return { scope: { workspace, mode, session: agent?.session.id, approver: approve !== undefined }, approve }
}

/** Puts Gangway's questions about a tool call to DSH's user. A card goes when its question is withdrawn. */
function approverOf(ctx: Context, { agent, name, callId }: ToolExecution): Approve | undefined {
  const approval = ctx.get('approval')
  return agent && approval && (async (reason, signal) => approval.request({ agent, toolName: name, callId, reason, signal }))
}

/** What one of DSH's policies changes in a site's scope. */
export function scopeOf({ tool, place, grants }: Site, policy: Policy | undefined): Scope {
  if (policy === undefined) return {}
  const { mode, workspaceRoot, additionalWritableRoots = [] } = policy
  const roots = mode === 'workspace-write' ? additionalWritableRoots.map((root) => `write:${linuxSpelling(place, root) ?? root}`) : []
  const ownRoot = tool === undefined && linuxSpelling(place, workspaceRoot) !== undefined
  return { mode, grants: [...grants, ...roots], ...(ownRoot && { workspace: workspaceRoot }) }
}
