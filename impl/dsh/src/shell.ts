// DSH's shell service, served from a distro.
import type { ShellExecSpec, ShellExecutor, ShellProcess } from '@deepseek-ai/dsh-shell'
import type { Gangway } from './gangway.ts'
import type { RunParams, RunResult } from './protocol.ts'

// DSH's own limits.
const defaultTimeoutMs = 60_000
const maxTimeoutMs = 600_000
const maxOutput = 64_000

export function distroShell(gangway: Gangway, workspace: string): Pick<ShellExecutor, 'resolve' | 'run' | 'start'> {
  const paramsOf = (spec: ShellExecSpec): RunParams => ({
    workspace, mode: spec.sandboxPolicy?.mode, command: spec.command, workdir: workdirOf(spec), stdin: spec.stdin, env: { ...spec.env, ...spec.dshEnv },
  })
  return {
    resolve: (request) => ({
      ...request,
      workdir: request.workdir ?? workspace,
      timeoutMs: Math.ceil(Math.min(request.timeoutMs ?? defaultTimeoutMs, maxTimeoutMs)),
      stdoutMaxBytes: request.stdoutMaxBytes ?? maxOutput,
      sandboxPolicy: request.sandboxPolicy,
    }),
    async run(spec) {
      const { timeoutMs, signal } = spec
      const ran = await gangway.call('shell.run', { ...paramsOf(spec), timeoutMs, maxOutputBytes: spec.stdoutMaxBytes }, { signal })
      return { ...ran, timeoutMs, stderr: { ...ran.stderr, text: ran.stderr.text + notesOf(ran) } }
    },
    start: (spec) => startJob(gangway, { ...paramsOf(spec), stream: true }),
  }
}

/** The bash tool takes `~/x` for a relative path, and joins it to the workspace. */
function workdirOf({ workdir, sandboxPolicy }: ShellExecSpec): string | undefined {
  const root = sandboxPolicy?.workspaceRoot
  if (root === undefined || !workdir.startsWith(root)) return workdir
  return workdir === root ? undefined : (/^[\\/]?(~(?:[\\/].*)?)$/s.exec(workdir.slice(root.length))?.[1] ?? workdir)
}

/** DSH's results have no place for a note but stderr. */
function notesOf({ notes = [] }: RunResult): string {
  return notes.map(({ message }) => `\n[gangway: ${message}]`).join('')
}

function startJob(gangway: Gangway, params: RunParams): ShellProcess {
  const killer = new AbortController()
  let unread = { stdout: '', stderr: '', lossy: false }
  const keep = (stream: 'stdout' | 'stderr', text: string) => {
    const all = unread[stream] + text
    unread.lossy ||= all.length > maxOutput
    unread[stream] = all.slice(-maxOutput).toWellFormed()
  }
  const job: ShellProcess = {
    status: 'running',
    exitCode: null,
    signal: null,
    done: gangway.call('shell.run', params, { signal: killer.signal, onText: ({ stream = 'stdout', text }) => { keep(stream, text) } }).then(
      (ran) => {
        keep('stderr', notesOf(ran))
        Object.assign(job, { exitCode: ran.exitCode, signal: ran.signal, sandbox: ran.sandbox })
        job.status = ran.aborted || ran.signal !== null ? 'killed' : 'completed'
      },
      (error: unknown) => {
        keep('stderr', (error as Error).message)
        job.status = 'killed'
      },
    ),
    readOutput() {
      const { stdout, stderr, lossy } = unread
      unread = { stdout: '', stderr: '', lossy: false }
      const separator = stdout === '' || stdout.endsWith('\n') ? '' : '\n'
      return { delta: stderr === '' ? stdout : `${stdout}${separator}[stderr]\n${stderr}`, lossy }
    },
    kill() {
      killer.abort()
      return job.status === 'running'
    },
  }
  return job
}
