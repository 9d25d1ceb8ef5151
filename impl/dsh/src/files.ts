// DSH's file service, served from a distro.
import { Readable } from 'node:stream'
import { pathToFileURL } from 'node:url'
import { FsError, FsTargetKey, type FileSystem, type FsErrorCode, type FsTarget } from '@deepseek-ai/dsh-fs'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import type { CallOptions, Gangway } from './gangway.ts'
import type { Methods, Scope } from './protocol.ts'

export const fileMethods = [
  'resolve', 'processPath', 'fileUrl', 'contains', 'stat', 'lstat', 'readText', 'streamText', 'readBytes', 'listDir', 'writeText', 'editText',
] as const

export type Files = Pick<FileSystem, (typeof fileMethods)[number]>

const byName = new Intl.Collator()

/** The files that a scope sees. A target is shown by its Linux path, unless its caller works in the host's paths. */
export function distroFiles(gangway: Gangway, scope: () => Scope, spelling: 'linux' | 'host'): Files {
  const call = <M extends keyof Methods>(method: M, params: Methods[M][0], options: CallOptions) =>
    gangway.call(method, { ...scope(), ...params }, options).catch((error: unknown) => {
      // DSH's tools add their advice only to an FsError.
      throw error instanceof HarnessError ? new FsError(error.message, error.code as FsErrorCode) : error
    })
  const targetOf = (distro: string, realPath: string, displayPath: string) => ({ targetKey: FsTargetKey(`${distro}:${realPath}`), displayPath })
  const realPathOf = ({ targetKey }: FsTarget) => targetKey.slice(targetKey.indexOf(':') + 1)
  const below = (folder: string, name: string) => (folder.endsWith('/') ? folder + name : `${folder}/${name}`)

  return {
    processPath: realPathOf,
    fileUrl: (target) => pathToFileURL(realPathOf(target), { windows: false }).href,
    contains: (parent, child) => below(child.targetKey, '').startsWith(below(parent.targetKey, '')),

    async resolve(path, options) {
      const found = await call('fs.resolve', { path }, { signal: options?.signal })
      return targetOf(found.distro, found.realPath, spelling === 'linux' ? found.path : path)
    },
    stat: async (target, signal) => (await call('fs.stat', { path: target.displayPath }, { signal })).info ?? undefined,
    lstat: async (path, _options, signal) => (await call('fs.lstat', { path }, { signal })).info ?? undefined,
    readText: async (target, signal) => (await call('fs.readText', { path: target.displayPath }, { signal })).text,
    readBytes: async (target, signal, maxBytes) =>
      Buffer.from((await call('fs.readBytes', { path: target.displayPath, maxBytes }, { signal })).bytes, 'base64'),

    streamText(target, signal) {
      const left = new AbortController()
      const chunks = new Readable({ objectMode: true, read: () => undefined }).on('close', () => { left.abort() })
      const options: CallOptions = { signal: AbortSignal.any([left.signal, signal ?? left.signal]), onText: ({ text }) => chunks.push(text) }
      call('fs.streamText', { path: target.displayPath }, options).then(() => chunks.push(null), (error: unknown) => chunks.destroy(error as Error))
      // The reader gets the error. Until it starts, an error with no listener would end DSH.
      return Promise.resolve(chunks.on('error', () => undefined))
    },

    async listDir({ displayPath }, signal) {
      const { distro, realPath, entries } = await call('fs.list', { path: displayPath }, { signal })
      return entries.sort((a, b) => byName.compare(a.name, b.name)).map(({ name, type, size, realPath: linked }) => (
        { name, type, size, target: targetOf(distro, linked ?? below(realPath, name), below(displayPath, name)) }
      ))
    },

    // Gangway sends no text for a very large file, where DSH's tools require some.
    async writeText({ displayPath: path }, text, intent, signal, policy) {
      const done = await call('fs.write', { path, text, intent, ...(policy && { mode: policy.mode }) }, { signal })
      return { ...done, after: done.after ?? text }
    },
    async editText({ displayPath: path }, edit, expected, signal, policy) {
      const done = await call('fs.edit', { path, ...edit, version: expected?.version, ...(policy && { mode: policy.mode }) }, { signal })
      return { version: done.version, before: done.before ?? '', after: done.after ?? '' }
    },
  }
}

/** A service's methods as they are now. */
export function methodsOf(service: Files): Files {
  return eachMethod((name) => service[name].bind(service))
}

/** Sends each call to the service that its path belongs to. */
export function routed(choose: (path: string) => Files): Files {
  return eachMethod((name) => (subject: string | FsTarget, ...rest: unknown[]): unknown => {
    const service = choose(typeof subject === 'string' ? subject : subject.displayPath)
    return Reflect.apply(service[name], service, [subject, ...rest])
  })
}

function eachMethod(make: (name: keyof Files) => unknown): Files {
  return Object.fromEntries(fileMethods.map((name) => [name, make(name)])) as Files
}
