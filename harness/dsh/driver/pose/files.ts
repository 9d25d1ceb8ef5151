// Gives Node's fs the drives and the share. It works on the binding, below the blocking, callback and promise forms.
import fs from 'node:fs'
import { noteTouch } from '../callers.ts'
import { onDrive, onShare, toWindows } from './drives.ts'
import { ask, askSync, lack, type Reply } from './redirector.ts'
import { failure, onDescriptor, onPath, type Plan } from './share.ts'

type Native = (...args: unknown[]) => unknown
interface Callback { oncomplete: (error: unknown, result?: unknown) => void }
interface Handle { close: () => Promise<void> }
interface Binding { kUsePromises: symbol; FSReqCallback: new () => Callback; FileHandle: new (fd: number) => Handle; access: Native }

const binding = (process as unknown as { binding: (name: string) => Binding }).binding('fs')

function wrap(owner: object, name: string, around: (args: unknown[], native: Native) => unknown): void {
  const native = Reflect.get(owner, name) as Native | undefined
  if (native !== undefined) Reflect.set(owner, name, (...args: unknown[]) => around(args, native.bind(owner)))
}

const access = binding.access.bind(binding)

/** Node counts a callback's request as under way until a native call has ended it. */
function complete(callback: Callback, ...outcome: Parameters<Callback['oncomplete']>): void {
  const { oncomplete } = callback
  callback.oncomplete = () => { oncomplete.apply(callback, outcome) }
  access('/', fs.constants.F_OK, callback)
}

/** Makes a request, and answers in the form that the call's arguments ask for. */
function perform(name: string, args: unknown[], file: { path: string; handle?: number }, [request, result]: Plan): unknown {
  noteTouch(file.path)
  const finish = (reply: Reply) => {
    const mayBeAbsent = /^l?stat$/.test(name) && args[3] === false
    if (reply.code === undefined) return result?.(reply, file.path)
    if (reply.code === 'ENOENT' && mayBeAbsent) return undefined
    throw failure(reply.code, name.replace('FileHandle', ''), file.path)
  }
  const whole = { path: file.path, handle: file.handle, ...request }
  const callback = args.find((arg) => arg instanceof binding.FSReqCallback)
  if (callback === undefined && !args.includes(binding.kUsePromises)) return finish(askSync(whole))
  const outcome = ask(whole).then(finish)
  if (callback === undefined) return outcome
  void outcome.then((value) => { complete(callback, null, value) }, (error: unknown) => { complete(callback, error) })
  return undefined
}

/** A file that is open on the share, by the descriptor that holds its place here. */
const opened = new Map<unknown, { path: string; handle?: number; owner?: Handle }>()

function holdPlace({ handle }: Reply, path: string): number {
  const fd = fs.openSync('/dev/null', 'r')
  opened.set(fd, { path, handle })
  return fd
}

function asFileHandle(reply: Reply, path: string): Handle {
  const fd = holdPlace(reply, path)
  const owner = new binding.FileHandle(fd)
  const release = owner.close.bind(owner)
  opened.set(fd, { path, handle: reply.handle, owner }) // kept, or its collection would free the descriptor
  owner.close = async () => {
    opened.delete(fd)
    await Promise.all([ask({ op: 'close', path, handle: reply.handle }), release()])
  }
  return owner
}

const plans: typeof onPath = {
  ...onPath,
  open: (flags: number) => [{ op: 'open', flags }, holdPlace],
  openFileHandle: (flags: number) => [{ op: 'open', flags }, asFileHandle],
}

function whileOpen<T>(path: string, flags: unknown, use: (fd: number) => T): T {
  const fd = fs.openSync(path, flags as number)
  try {
    return use(fd)
  } finally {
    fs.closeSync(fd)
  }
}

/** The binding's short cuts, which only block. */
const shortCuts: Record<string, (path: string, ...rest: unknown[]) => unknown> = {
  existsSync: (path) => askSync({ op: 'stat', path }).code === undefined,
  internalModuleStat: (path) => {
    const { code, info } = askSync({ op: 'stat', path })
    return code === undefined ? Number(info?.folder) : -2
  },
  readFileUtf8: (path, flags) => whileOpen(path, flags, (fd) => fs.readFileSync(fd).toString()),
  writeFileUtf8: (path, text, flags) => { whileOpen(path, flags, (fd) => fs.writeSync(fd, Buffer.from(text as string))) },
}

const withTwoPaths = ['rename', 'copyFile', 'link', 'symlink', 'cpSyncCheckPaths', 'cpSyncOverrideFile', 'cpSyncCopyDir']

for (const name of new Set([...Object.keys(plans), ...Object.keys(shortCuts), ...withTwoPaths, 'mkdtemp', 'statfs', 'lutimes'])) {
  wrap(binding, name, (args, native) => {
    const [first, ...rest] = args
    const paths = args.slice(0, withTwoPaths.includes(name) ? 2 : 1)
    const path = onShare(first)
    if (paths.some(onShare)) {
      const [plan, shortCut] = [plans[name], shortCuts[name]]
      if (path !== undefined && shortCut !== undefined) return shortCut(path, ...rest)
      if (path !== undefined && plan !== undefined && paths.every(onShare)) return perform(name, args, { path }, plan(...(rest as never[])))
      lack(`fs.${name} on the share`)
      return native(...args)
    }
    if (!paths.some(onDrive)) return native(...args)
    noteTouch(String(first))
    const found = native(...paths.map((given) => onDrive(given) ?? given), ...args.slice(paths.length))
    const respelt = (real: unknown) => (typeof real === 'string' && name !== 'readFileUtf8' ? toWindows(real) : real)
    return found instanceof Promise ? found.then(respelt) : respelt(found)
  })
}

for (const [name, plan] of Object.entries(onDescriptor)) {
  wrap(binding, name, (args, native) => {
    const file = opened.get(args[0])
    return file === undefined ? native(...args) : perform(name, args, file, plan(...(args.slice(1) as never[])))
  })
}
wrap(binding, 'close', (args, native) => {
  const file = opened.get(args[0])
  if (file !== undefined) askSync({ op: 'close', path: file.path, handle: file.handle })
  opened.delete(args[0])
  return native(...args)
})
wrap(binding, 'readFileUtf8', (args, native) => (opened.has(args[0]) ? fs.readFileSync(args[0] as number).toString() : native(...args)))
wrap(binding, 'writeFileUtf8', (args, native) => (opened.has(args[0]) ? fs.writeSync(args[0] as number, args[1] as string) : native(...args)))

// These two have bindings of their own, which are out of reach.
wrap(fs, 'watch', ([path, ...rest], native) => {
  if (onShare(path) !== undefined) throw failure('EISDIR', 'watch', String(path))
  return native(onDrive(path) ?? path, ...rest)
})
for (const [owner, name] of [[fs, 'opendir'], [fs, 'opendirSync'], [fs.promises, 'opendir']] as const) {
  wrap(owner, name, ([path, ...rest], native) => {
    if (onShare(path) !== undefined) lack('fs.opendir on the share')
    return native(onDrive(path) ?? path, ...rest)
  })
}
