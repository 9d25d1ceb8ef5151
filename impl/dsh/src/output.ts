// One stream of a running command, kept as DSH keeps its own: the end in memory, and all of it in a file on the host.
import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, sep } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { SubprocessOutputRead } from '@deepseek-ai/dsh-subprocess'

const maxSpillBytes = 64 << 20
let spillFolder: string | undefined

/** Whether a path names a long result that DSH or the plugin has saved on the host, and told the model to read there. */
export function isSaved(ctx: Context, path: string): boolean {
  const roots = [spillFolder, (ctx.get('spillStore') as { root?: string } | undefined)?.root]
  return roots.some((root) => root !== undefined && path.startsWith(root + sep)) && !path.includes('..')
}

export function removeSpills(): void {
  if (spillFolder !== undefined) rmSync(spillFolder, { recursive: true, force: true })
  spillFolder = undefined
}

export class Output {
  private readonly maxBytes: number
  private readonly keptBytes: number
  private pieces: Buffer[] = []
  private held = 0
  private total = 0
  private spills: boolean
  private spillPath: string | undefined

  /** maxBytes is the cap of the whole output. A reader that follows it may fall keptBytes behind. */
  constructor(maxBytes: number, spills: boolean, keptBytes = maxBytes) {
    this.maxBytes = maxBytes
    this.keptBytes = keptBytes
    this.spills = spills
  }

  append(text: string): void {
    const piece = Buffer.from(text)
    this.pieces.push(piece)
    this.held += piece.length
    this.total += piece.length
    if (this.spills && this.total > this.maxBytes) this.spill(piece)
    if (this.held > 2 * this.keptBytes) {
      this.pieces = [Buffer.concat(this.pieces).subarray(-this.keptBytes)]
      this.held = this.keptBytes
    }
  }

  readFrom(byte: number): SubprocessOutputRead {
    return this.tail(byte, this.keptBytes)
  }

  whole() {
    const { text, lossy, spillPath } = this.tail(0, this.maxBytes)
    return { text, truncated: lossy, ...(spillPath !== undefined && { spillPath }) }
  }

  private tail(byte: number, limit: number): SubprocessOutputRead {
    const kept = Buffer.concat(this.pieces)
    this.pieces = [kept]
    const lossy = this.total - byte > limit
    let start = kept.length - Math.min(Math.max(this.total - byte, 0), limit)
    while (((kept[start] ?? 0) & 0xc0) === 0x80) start++ // the rest of a character that was cut
    return { text: kept.toString('utf8', start), nextOffset: this.total, lossy, ...(this.spillPath !== undefined && { spillPath: this.spillPath }) }
  }

  /** A file that cannot hold it all is worse than none. */
  private spill(piece: Buffer): void {
    try {
      if (this.total > maxSpillBytes) throw new RangeError('too long to keep')
      const unsaved = this.spillPath === undefined ? Buffer.concat(this.pieces) : piece
      this.spillPath ??= join(spillFolder ??= mkdtempSync(join(tmpdir(), 'gangway-output-')), `${randomUUID()}.log`)
      appendFileSync(this.spillPath, unsaved, { mode: 0o600 })
    } catch {
      if (this.spillPath !== undefined) rmSync(this.spillPath, { force: true })
      this.spills = false
      this.spillPath = undefined
    }
  }
}
