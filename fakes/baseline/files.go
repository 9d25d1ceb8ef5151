package main

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	bom = "\uFEFF"
	// sniffBytes is how far into a file a NUL makes it binary for a read.
	sniffBytes = 8192
)

// onFile runs a script whose first argument is the Linux path of the call's file.
func (b *bridge) onFile(ctx context.Context, params protocol.PathParams, name string, args ...string) (site, string, error) {
	s, linux, err := b.locate(ctx, params.Scope, params.Path)
	if err != nil {
		return s, "", err
	}
	output, err := b.launch(ctx, s.Distro, script{files: []string{name}, args: append([]string{linux}, args...)})
	return s, output, err
}

func (b *bridge) resolve(ctx context.Context, params protocol.PathParams) (protocol.ResolveResult, error) {
	s, output, err := b.onFile(ctx, params, "resolve")
	if err != nil {
		return protocol.ResolveResult{}, err
	}
	f := fields(output, 3)
	return protocol.ResolveResult{
		Distro: s.Distro, Path: f[0], RealPath: f[1], Key: `\\wsl.localhost\` + s.Distro + strings.ReplaceAll(f[1], "/", `\`),
	}, nil
}

func (b *bridge) stat(ctx context.Context, params protocol.PathParams) (protocol.StatResult, error) {
	return b.describe(ctx, params, "--dereference")
}

func (b *bridge) lstat(ctx context.Context, params protocol.PathParams) (protocol.StatResult, error) {
	return b.describe(ctx, params)
}

func (b *bridge) describe(ctx context.Context, params protocol.PathParams, flags ...string) (protocol.StatResult, error) {
	s, output, err := b.onFile(ctx, params, "stat", flags...)
	result := protocol.StatResult{Distro: s.Distro}
	if err == nil && output != "" {
		f := fields(output, 3)
		size, _ := strconv.ParseInt(f[1], 10, 64)
		result.Info = &protocol.FileInfo{Type: fileType(f[0]), Size: size, Version: f[2]}
	}
	return result, err
}

// fileType reads the first letter of the permissions that stat prints, or the type letter that find does.
func fileType(letters string) protocol.FileType {
	types := map[string]protocol.FileType{"-": protocol.File, "f": protocol.File, "d": protocol.Directory, "l": protocol.Symlink}
	return cmp.Or(types[letters[:min(1, len(letters))]], protocol.Other)
}

func (b *bridge) list(ctx context.Context, params protocol.PathParams) (protocol.ListResult, error) {
	s, output, err := b.onFile(ctx, params, "list")
	f := strings.Split(output, "\x00")
	result := protocol.ListResult{Distro: s.Distro, RealPath: f[0]}
	for row := range slices.Chunk(f[1:], 4) {
		if len(row) < 4 {
			break
		}
		size, _ := strconv.ParseInt(row[2], 10, 64)
		entry := protocol.Entry{Name: row[0], Type: fileType(row[1]), Size: size, RealPath: row[3]}
		if entry.Type == protocol.Symlink {
			entry.Type = protocol.Other // Links are followed, so this one leads nowhere.
		}
		result.Entries = append(result.Entries, entry)
	}
	return result, err
}

func (b *bridge) readBytes(ctx context.Context, params protocol.ReadBytesParams) (protocol.ReadBytesResult, error) {
	limit := min(b.config.MaxReadBytes, cmp.Or(params.MaxBytes, b.config.MaxReadBytes))
	s, output, err := b.onFile(ctx, params.PathParams, "read", strconv.FormatInt(limit, 10))
	f := fields(output, 2)
	return protocol.ReadBytesResult{Distro: s.Distro, Version: f[0], Bytes: []byte(f[1])}, err
}

func (b *bridge) readText(ctx context.Context, params protocol.PathParams) (protocol.ReadTextResult, error) {
	read, err := b.readBytes(ctx, protocol.ReadBytesParams{PathParams: params})
	text := string(read.Bytes)
	if err == nil && !isText(text) {
		err = protocol.Errorf(protocol.FSNotText, "%s is not UTF-8 text", params.Path)
	}
	return protocol.ReadTextResult{Distro: read.Distro, Text: strings.TrimPrefix(text, bom), Version: read.Version}, err
}

func isText(content string) bool {
	return utf8.ValidString(content) && !strings.Contains(content[:min(len(content), sniffBytes)], "\x00")
}
