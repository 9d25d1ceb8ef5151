// DSH's file service, served from a distro.
import { Readable } from 'node:stream'
import { pathToFileURL } from 'node:url'
import type { FsEditRequest, FsTarget, FsTargetKey, FsWriteIntent } from '@deepseek-ai/dsh-fs'
import { codeOf, failure, messageOf, unserved } from './dsh.ts'
import { look, recall } from './looks.ts'
import type { Expected, MoveOptions, Patching, Policy, Watch } from './newer.ts'
import { scopeOf, type Site } from './site.ts'
import { below, hostSpelling, isAnchored, isWithin, join, linuxSpelling, relative, type Place } from './spelling.ts'

interface DistroTarget extends FsTarget { place: Place }

const keyPrefix = 'wsl:'
const byName = new Intl.Collator()

export const isInDistro = (subject: unknown): subject is DistroTarget => (subject as Partial<DistroTarget> | undefined)?.place !== undefined &&
  String((subject as FsTarget).targetKey).startsWith(keyPrefix)

const realPathOf = (target: FsTarget) => (isInDistro(target) ? target.targetKey.slice(target.targetKey.indexOf('/')) : target.displayPath)

/** A tool sees Linux paths. DSH itself goes on with the host's, which it opens and compares with its own. */
export function distroFiles(site: Site) {
  const { place, call, tool } = site
  const targetOf = (distro: string, realPath: string, displayPath: string): DistroTarget => (
    { targetKey: `${keyPrefix}${distro}${realPath}` as FsTargetKey, displayPath, place }
  )
  function from(path: string, cwd: string | undefined): string {
    if (cwd === undefined || isAnchored(path) || path.trim() === '' || below(place.workspace, cwd) === '') return path
    return join(linuxSpelling(place, cwd) ?? cwd, path)
  }

  const files = {
    processPath: (target: FsTarget) => (tool ? realPathOf(target) : hostSpelling(place, realPathOf(target))),
    processPathFromHostPath: (path: string) => linuxSpelling(place, path),
    fileUrl: (target: FsTarget) => pathToFileURL(realPathOf(target), { windows: false }).href,
    contains: (parent: FsTarget, child: FsTarget) => relative(parent.targetKey, child.targetKey) !== undefined,

    async resolve(path: string, { cwd, signal }: { cwd?: string; signal?: AbortSignal } = {}) {
      return look(site, from(path, cwd), signal, (found) => (
        targetOf(found.distro, found.realPath, !tool && isWithin(place.share ?? place.workspace, path) ? path : found.path)
      ))
    },
    stat: async (target: FsTarget, signal?: AbortSignal) => (
      (recall(target, 'stat', signal) ?? await call('fs.stat', { path: target.displayPath }, { signal })).info ?? undefined
    ),
    lstat: async (path: string, { cwd }: { cwd?: string } = {}, signal?: AbortSignal) => (
      (await call('fs.lstat', { path: from(path, cwd) }, { signal })).info ?? undefined
    ),

    async readText(target: FsTarget, signal?: AbortSignal): Promise<string> {
      try {
        return recall(target, 'text', signal) ?? (await call('fs.readText', { path: target.displayPath }, { signal })).text
      } catch (error) {
        // A whole read has a cap. The read tool pages through any file, and reads one whole only if it is small.
        if (codeOf(error) !== 'FS_TOO_LARGE' || tool?.name !== 'read') throw error
        return (await (await files.streamText(target, signal)).toArray()).join('')
      }
    },
    async readBytes(target: FsTarget, signal: AbortSignal | undefined, maxBytes: number) {
      const seen = recall(target, 'bytes', signal)
      const fits = seen !== undefined && Buffer.byteLength(seen, 'base64') <= maxBytes
      return Buffer.from(fits ? seen : (await call('fs.readBytes', { path: target.displayPath, maxBytes }, { signal })).bytes, 'base64')
    },
    readByteRange: async ({ displayPath: path }: FsTarget, { offset, length }: { offset: number; length: number }, signal?: AbortSignal) => (
      length === 0 ? Buffer.alloc(0) : Buffer.from((await call('fs.readBytes', { path, offset, length }, { signal })).bytes, 'base64')
    ),
    streamText({ displayPath: path }: FsTarget, signal?: AbortSignal): Promise<Readable> {
      const left = new AbortController()
      const chunks = new Readable({ objectMode: true, read: () => undefined }).on('close', () => { left.abort() })
      call('fs.streamText', { path }, { signal: AbortSignal.any([left.signal, signal ?? left.signal]), on: { 'fs.chunk': ({ text }) => chunks.push(text) } })
        .then(() => chunks.push(null), (error: unknown) => chunks.destroy(error as Error))
      // The reader gets the error. Until it starts, an error with no listener would end DSH.
      return Promise.resolve(chunks.on('error', () => undefined))
    },

    async listDir({ displayPath }: FsTarget, signal?: AbortSignal) {
      const { distro, realPath, entries } = await call('fs.list', { path: displayPath }, { signal })
      return entries.sort((a, b) => byName.compare(a.name, b.name)).map(({ name, type, size, realPath: linked }) => {
        const target = targetOf(distro, linked ?? join(realPath, name), join(displayPath, name))
        return type === 'file' ? { name, type, target, size } : { name, type, target }
      })
    },
    watch: (target, changed, signal) => watch(site, target, changed, signal),

    // Gangway sends no text for a very large file, where DSH's tools require some.
    async writeText({ displayPath: path }: FsTarget, text: string, intent?: FsWriteIntent, signal?: AbortSignal, policy?: Policy) {
      const { operation, version, before, after } = await call('fs.write', { path, text, intent, ...scopeOf(site, policy) }, { signal })
      return { operation, version, before, after: after ?? text }
    },
    async writeBytes({ displayPath: path }: FsTarget, data: Uint8Array, intent?: FsWriteIntent, signal?: AbortSignal, policy?: Policy) {
      const { operation, version } = await call('fs.write', { path, bytes: Buffer.from(data).toString('base64'), intent, ...scopeOf(site, policy) }, { signal })
      return { operation, version }
    },
    async editText({ displayPath: path }: FsTarget, edit: FsEditRequest, expected?: { version: string }, signal?: AbortSignal, policy?: Policy) {
      const { oldString, newString, replaceAll } = edit
      const done = await call('fs.edit', { path, oldString, newString, replaceAll, version: expected?.version, ...scopeOf(site, policy) }, { signal })
      return { version: done.version, before: done.before ?? '', after: done.after ?? '' }
    },

    async patchText(target: FsTarget, hunks: readonly unknown[], expected?: Expected, signal?: AbortSignal, policy?: Policy) {
      return replace(target, await patch(target, hunks, expected, signal), signal, policy)
    },
    async deleteFile({ displayPath: path }: FsTarget, expected?: Expected, signal?: AbortSignal, policy?: Policy) {
      return { before: (await call('fs.delete', { path, version: expected?.version, ...scopeOf(site, policy) }, { signal })).before }
    },
    async moveFile(source: FsTarget, destination: FsTarget, options: MoveOptions, signal?: AbortSignal, policy?: Policy) {
      const patched = options.hunks && await patch(source, options.hunks, options.expectedSource, signal)
      const move = { path: source.displayPath, to: destination.displayPath, intent: options.expectedDestination }
      const moved = await call('fs.move', { ...move, version: patched?.version ?? options.expectedSource?.version, ...scopeOf(site, policy) }, { signal })
      const { version, after } = patched === undefined ? moved : await replace(destination, { ...patched, version: moved.version }, undefined, policy)
        .catch((error: unknown) => { throw failure('FS_IO_ERROR', `${move.path} was moved to ${move.to}, but not changed: ${messageOf(error)}`) })
      return { sourceBefore: moved.after, destination: { operation: moved.operation, version, before: moved.before, after: after ?? '' }, sourceDeleted: true }
    },
  } satisfies { watch: Watch } & Record<string, unknown>

  /** Works out a patch with DSH's own matcher, and changes nothing. */
  async function patch({ displayPath: path }: FsTarget, hunks: readonly unknown[], expected: Expected | undefined, signal?: AbortSignal) {
    const matcher = '@deepseek-ai/dsh-fs-patch'
    const { applyHunks } = await (import(matcher) as Promise<Patching>).catch(() => { throw unserved('it has no package dsh-fs-patch') })
    const stale = () => failure('FS_STALE_VERSION', `${path} has changed or gone since it was read, and was left as it is; read it again`)
    const { text, version } = await call('fs.readText', { path }, { signal }).catch((error: unknown) => { throw codeOf(error) === 'FS_NOT_FOUND' ? stale() : error })
    if (expected !== undefined && expected.version !== version) throw stale()
    const before = text.replaceAll('\r\n', '\n')
    const applied = applyHunks(before, hunks)
    if (applied.ok) return { before, after: applied.after, version }
    throw failure('FS_PATCH_MISMATCH', `the hunk at line ${String(applied.failure.hunkLineNumber)} does not match ${path}; it expects:\n${applied.failure.pattern.join('\n')}`)
  }

  /** An edit, unlike a write, keeps the file's line ends. */
  async function replace(target: FsTarget, { before, after, version }: Awaited<ReturnType<typeof patch>>, signal?: AbortSignal, policy?: Policy) {
    const done = before === ''
      ? await files.writeText(target, after, { kind: 'replaceIfVersion', version } as FsWriteIntent, signal, policy)
      : await files.editText(target, { oldString: before, newString: after, replaceAll: false }, { version }, signal, policy)
    return { version: done.version, before, after }
  }

  return files
}

/** DSH watches one file, or a folder's own entries. */
async function watch({ call }: Site, { displayPath: path }: FsTarget, changed: (error?: Error) => void, signal: AbortSignal): ReturnType<Watch> {
  const closer = new AbortController()
  const live = Promise.withResolvers<undefined>()
  let isLive = false
  const ended = call('watch.entries', { path }, {
    signal: AbortSignal.any([signal, closer.signal]),
    on: {
      'watch.ready'() {
        isLive = true
        live.resolve(undefined)
      },
      'watch.changes'() { if (!closer.signal.aborted) changed() },
    },
  }).then(() => failure('FS_ABORTED', 'the watch has ended'), (error: unknown) => error as Error).then((cause) => {
    live.reject(cause)
    if (isLive && !signal.aborted && !closer.signal.aborted) changed(cause)
  })
  await live.promise
  return async () => {
    closer.abort()
    await ended
  }
}
