// The `gangway serve` child, and calls to it.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import type { Methods, Push } from './protocol.ts'

const program = fileURLToPath(
  new URL(`../bin/gangway-${process.platform}-${process.arch}${process.platform === 'win32' ? '.exe' : ''}`, import.meta.url),
)
const quotedLogLength = 1000

export interface CallOptions {
  signal?: AbortSignal | undefined
  onText?: (push: Push) => void
  approve?: (question: string) => Promise<string>
}

interface Pending extends CallOptions {
  resolve: (result: unknown) => void
  reject: (error: Error) => void
}

interface Incoming {
  id?: number
  method?: string
  params?: Push
  result?: unknown
  error?: { message: string; data: { code: string } }
}

export const reloaded = () => new HarnessError('The Gangway plugin was reloaded, and nothing ran. Try again.', 'AGENT_UNAVAILABLE')

/** Gangway starts at the first call, and again at the first call after it has ended. */
export class Gangway {
  private readonly settings: object
  private link: Link | undefined
  private closed = false

  constructor(settings: object) {
    this.settings = settings
  }

  async call<M extends keyof Methods>(method: M, params: Methods[M][0], options: CallOptions = {}): Promise<Methods[M][1]> {
    if (this.closed) throw reloaded()
    if (this.link === undefined || this.link.ended) this.link = new Link(this.settings)
    const link = this.link
    await link.ready
    return (await link.call(method, params, options)) as Methods[M][1]
  }

  close(): void {
    this.closed = true
    this.link?.close()
  }
}

/** One run of the program. */
class Link {
  readonly ready: Promise<unknown>
  ended = false
  private readonly child: ChildProcessWithoutNullStreams
  private readonly pending = new Map<number, Pending>()
  private lastID = 0

  constructor(settings: object) {
    this.child = spawn(program, ['serve'], { windowsHide: true })
    let log = ''
    let partial = ''
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-quotedLogLength)))
    // readline would also end a line at U+2028, which JSON may hold.
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => {
      const pieces = text.split('\n')
      const rest = pieces.pop() ?? ''
      for (const piece of pieces) {
        this.receive(JSON.parse(partial + piece) as Incoming)
        partial = ''
      }
      partial += rest
    })
    this.child.stdin.on('error', () => (this.ended = true))
    this.child.on('exit', () => (this.ended = true))
    this.child.on('error', (error) => {
      this.fail('AGENT_UNAVAILABLE', `Gangway could not be started (${error.message}). Check that no virus scanner has taken it away, ` +
        'then install the plugin again with `dsh plugin --profile PROFILE add`.')
    })
    this.child.on('close', (code, signal) => {
      this.fail('OUTCOME_UNKNOWN', `Gangway ended (${String(signal ?? code)}) during this call, which may have taken effect. ` +
        `Check that, and try again: the next call restarts Gangway. ${log}`.trim())
    })
    this.ready = this.call('initialize', { protocolVersion: 1, config: settings }, {}).catch((error: unknown) => {
      this.close()
      throw error
    })
  }

  async call(method: string, params: object, options: CallOptions): Promise<unknown> {
    options.signal?.throwIfAborted()
    const id = ++this.lastID
    const cancel = () => { this.send({ method: 'cancel', params: { id } }) }
    options.signal?.addEventListener('abort', cancel)
    try {
      return await new Promise((resolve, reject) => {
        this.pending.set(id, { ...options, resolve, reject })
        this.send({ id, method, params })
      })
    } finally {
      this.pending.delete(id)
      options.signal?.removeEventListener('abort', cancel)
    }
  }

  /** Gangway ends what it started, and exits, when its input ends. */
  close(): void {
    this.ended = true
    this.child.stdin.end()
  }

  private send(message: object): void {
    this.child.stdin.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\n')
  }

  private receive({ id, method, params, result, error }: Incoming): void {
    const call = this.pending.get(params?.id ?? id ?? 0)
    if (params === undefined) {
      if (error === undefined) call?.resolve(result)
      else call?.reject(new HarnessError(error.message, error.data.code))
    } else if (method === 'approval.request') {
      const answer = call?.approve?.(params.message) ?? Promise.resolve('unavailable')
      void answer.catch(() => 'unavailable').then((outcome) => { this.send({ id, result: { outcome } }) })
    } else {
      call?.onText?.(params)
    }
  }

  private fail(code: string, message: string): void {
    this.ended = true
    for (const call of this.pending.values()) call.reject(new HarnessError(message, code))
  }
}
