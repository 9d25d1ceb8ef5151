// Loaded before DSH, to make Linux look as much like Windows as a plugin needs.
import { syncBuiltinESMExports } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { getCallSites } from 'node:util'

// A path that starts at a drive or a share follows Windows' rules, so that a session can have one as its folder.
// DSH's own files, which Windows would have on a drive, stay where they are.
const posix = { ...path }
const isOwnFile = (text: unknown) => typeof text === 'string' && text.startsWith(`${process.env.DSH_HOME ?? ''}/`)
const isWindowsPath = (text: unknown) => typeof text === 'string' && /^(\\\\|[A-Za-z]:[\\/])/.test(text)
for (const name of ['isAbsolute', 'resolve', 'join', 'relative', 'normalize', 'dirname', 'basename', 'parse'] as const) {
  const choose = (...args: unknown[]): unknown => {
    const rules = (name === 'resolve' ? args.some(isWindowsPath) && !args.some(isOwnFile) : isWindowsPath(args[0])) ? path.win32 : posix
    return (rules[name] as (...given: unknown[]) => unknown)(...args)
  }
  Object.assign(path, { [name]: choose })
}
Object.assign(path, { posix })

// Only the plugin's own code is told that it runs on Windows: DSH would start programs that are not here.
const plugin = process.env.CONFORM_WINDOWS_PACKAGE
if (plugin !== undefined) {
  const answer = <T>(onWindows: T, here: T) => () => (getCallSites(2)[1]?.scriptName.includes(`/node_modules/${plugin}/`) === true ? onWindows : here)
  Object.assign(os, { platform: answer('win32', os.platform()), type: answer('Windows_NT', os.type()) })
  Object.defineProperty(process, 'platform', { get: answer('win32', process.platform) })
}
syncBuiltinESMExports()
