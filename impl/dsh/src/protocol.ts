// The part of spec/protocol.md that the plugin uses.
import type { FsEditRequest, FsVersion, FsWriteIntent } from '@deepseek-ai/dsh-fs'
import type { SandboxMode } from '@deepseek-ai/dsh-sandbox'
import type { ShellRunResult } from '@deepseek-ai/dsh-shell'

export interface Scope {
  workspace?: string
  mode?: SandboxMode
}

/** Where a session's folder lies. All of it is absent for a folder of the host's own. */
export interface Placement {
  distro?: string
  linux?: string
  share?: string
}

export type RunParams = Scope & {
  command: string
  workdir?: string
  stdin?: string
  env?: Record<string, string>
  timeoutMs?: number
  maxOutputBytes?: number
  stream?: boolean
}

export type RunResult = Omit<ShellRunResult, 'timeoutMs'> & { notes?: { message: string }[] }

export interface Tool {
  name: string
  description: string
  inputSchema: Record<string, unknown>
  readOnly?: boolean
}

type At = Scope & { path: string }
type Search = Scope & { pattern: string; path?: string; include?: string; limit: number }
type Kind = 'file' | 'directory' | 'other'
interface Info<K> { info: { type: K; size: number; version: FsVersion } | null }
interface Mutation { operation: 'create' | 'update'; version: FsVersion; before: string | null; after: string | null }

/** Each method's parameters and result. */
export interface Methods {
  'initialize': [{ protocolVersion: 1; config: object }, object]
  'workspaces.place': [{ path: string }, Placement]
  'fs.resolve': [At, { distro: string; path: string; realPath: string }]
  'fs.stat': [At, Info<Kind>]
  'fs.lstat': [At, Info<Kind | 'symlink'>]
  'fs.list': [At, { distro: string; realPath: string; entries: { name: string; type: Kind; size: number; realPath?: string }[] }]
  'fs.readText': [At, { text: string }]
  'fs.readBytes': [At & { maxBytes: number }, { bytes: string }]
  'fs.streamText': [At, object]
  'fs.write': [At & { text: string; intent?: FsWriteIntent }, Mutation]
  'fs.edit': [At & FsEditRequest & { version?: FsVersion }, Mutation]
  'shell.run': [RunParams, RunResult]
  'search.glob': [Search, { paths: string[]; truncated: boolean }]
  'search.grep': [Search, { matches: { path: string; line: number; text: string }[]; truncated: boolean }]
  'tools.list': [object, { tools: Tool[] }]
  'tools.call': [Scope & { name: string; arguments: unknown; session?: string; approver: boolean }, { text: string }]
  'permissions.escalation': [{ mode: SandboxMode; offered: unknown[]; arguments: object }, { verdict: string }]
  'web.open': [object, { url: string }]
}

/** What Gangway sends about a call before its answer: a piece of text, or a question for the user. */
export interface Push {
  id: number
  text: string
  stream?: 'stdout' | 'stderr'
  message: string
}
