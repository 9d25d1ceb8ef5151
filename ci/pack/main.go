// Command pack writes a folder to a .zip or .tar.gz archive whose bytes depend only on the files' names,
// contents and whether they are programs.
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// epoch is the earliest time that a zip can hold.
var epoch = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

// adder adds one file to an archive.
type adder func(name string, mode fs.FileMode, content []byte) error

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: pack FOLDER ARCHIVE")
		os.Exit(2)
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}

func pack(folder, archive string) error {
	out, err := os.Create(archive)
	if err != nil {
		return err
	}
	open := openTar
	if strings.HasSuffix(archive, ".zip") {
		open = openZip
	}
	add, finish := open(out)
	files := os.DirFS(folder)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, infoErr := entry.Info()
		content, err := fs.ReadFile(files, name)
		if err = errors.Join(err, infoErr); err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if info.Mode()&0o100 != 0 {
			mode = 0o755
		}
		return add(path.Join(filepath.Base(folder), name), mode, content)
	})
	return errors.Join(err, finish(), out.Close())
}

func openZip(out io.Writer) (add adder, finish func() error) {
	archive := zip.NewWriter(out)
	return func(name string, mode fs.FileMode, content []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(mode)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	}, archive.Close
}

func openTar(out io.Writer) (add adder, finish func() error) {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return func(name string, mode fs.FileMode, content []byte) error {
		err := archive.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(len(content)), ModTime: epoch})
		if err == nil {
			_, err = archive.Write(content)
		}
		return err
	}, func() error { return errors.Join(archive.Close(), compressed.Close()) }
}
