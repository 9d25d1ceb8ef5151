// A fixture: a WSL plugin that adds no tool, and replaces DSH's file and shell services for every workspace.
// Its package, its patch and its code each insist on Windows. It knows nothing of the harness.
import { spawnSync } from 'node:child_process'
import { platform } from 'node:os'
import { join, posix } from 'node:path'
import { FileSystem, FsError } from '@deepseek-ai/dsh-fs'
import { ShellExecutor } from '@deepseek-ai/dsh-shell'

export function apply(ctx) {
  if (platform() !== 'win32') throw new Error('this plugin needs Windows')
  ctx.plugin(Files)
  ctx.plugin(Shell)
}

const linux = (path) => path.replace(/^\\\\wsl\.localhost\\[^\\]+/, '').replaceAll('\\', '/')

function launch(folder, words, options) {
  return spawnSync(join(process.env.SystemRoot, 'System32', 'wsl.exe'), ['--cd', folder, '-e', ...words], { encoding: 'utf8', ...options })
}

function onFile({ targetKey }, script, input) {
  const ran = launch('/', ['sh', '-c', script, 'sh', targetKey], { input })
  if (ran.status !== 0) throw new FsError(ran.stderr, /No such file|Not a directory/.test(ran.stderr) ? 'FS_NOT_FOUND' : 'FS_IO_ERROR')
  return ran.stdout
}

class Files extends FileSystem {
  async resolve(path, { cwd = '/' } = {}) {
    const absolute = posix.resolve(linux(cwd), linux(path))
    return { targetKey: absolute, displayPath: absolute }
  }

  async stat(target) {
    const [kind, size, version] = onFile(target, '[ ! -e "$1" ] || stat -Lc "%F,%s,%i %y" "$1"').split(',')
    if (kind === '') return undefined
    return { type: kind.startsWith('regular') ? 'file' : kind === 'directory' ? kind : 'other', size: Number(size), version }
  }

  async readText(target) {
    return onFile(target, 'cat "$1"')
  }

  async writeText(target, after, intent) {
    const found = await this.stat(target)
    if (intent?.kind === 'createIfAbsent' && found) throw new FsError('the file has not been read', 'FS_NOT_OBSERVED')
    if (intent?.version && intent.version !== found?.version) throw new FsError('the file has changed', 'FS_STALE_VERSION')
    const before = found ? await this.readText(target) : null
    onFile(target, 'mkdir -p "${1%/*}" && cat > "$1"', after)
    return { operation: found ? 'update' : 'create', version: (await this.stat(target)).version, before, after }
  }

  async editText(target, { oldString, newString, replaceAll }, expected) {
    const pieces = (await this.readText(target)).split(oldString)
    if (pieces.length === 1) throw new FsError('there is no match', 'FS_EDIT_NOT_FOUND')
    if (pieces.length > 2 && !replaceAll) throw new FsError(`there are ${pieces.length - 1} matches`, 'FS_AMBIGUOUS_EDIT')
    const { version, before, after } = await this.writeText(target, pieces.join(newString), expected)
    return { version, before, after }
  }
}

class Shell extends ShellExecutor {
  get sandboxMode() {
    return 'workspace-write' // DSH starts with no other, though nothing here confines
  }

  resolve(request) {
    return { timeoutMs: 60_000, ...request }
  }

  async run({ command, workdir, timeoutMs }) {
    const ran = launch(linux(workdir), ['bash', '-lc', command], { timeout: timeoutMs })
    const [stdout, stderr] = [ran.stdout, ran.stderr].map((text) => ({ text, truncated: false }))
    return { exitCode: ran.status, signal: ran.signal, timedOut: ran.error?.code === 'ETIMEDOUT', aborted: false, timeoutMs, stdout, stderr }
  }
}
