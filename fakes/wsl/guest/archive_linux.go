package guest

import (
	"archive/tar"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
)

func exportDisk(folder string, sink *os.File) error {
	defer sink.Close()
	disk := os.DirFS(folder)
	archive := tar.NewWriter(sink)
	err := fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSocket {
			return err
		}
		return exportEntry(archive, disk, name)
	})
	return errors.Join(err, archive.Close())
}

func exportEntry(archive *tar.Writer, disk fs.FS, name string) error {
	info, err := fs.Lstat(disk, name)
	if err != nil {
		return err
	}
	destination, _ := fs.ReadLink(disk, name)
	header, err := tar.FileInfoHeader(info, destination)
	if err != nil {
		return err
	}
	header.Name, header.Uname, header.Gname = "./"+name, "", ""
	if err := archive.WriteHeader(header); err != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := disk.Open(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(archive, file)
	return errors.Join(err, file.Close())
}

func importDisk(folder string, source *os.File) error {
	defer source.Close()
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	disk, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer disk.Close()
	for archive := tar.NewReader(source); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = disk.Stat("etc")
			return err
		}
		if err == nil {
			err = importEntry(disk, header, archive)
		}
		if err != nil {
			return err
		}
	}
}

func importEntry(disk *os.Root, header *tar.Header, content io.Reader) error {
	name := path.Join(".", header.Name)
	err := disk.MkdirAll(path.Dir(name), 0o755)
	switch {
	case err != nil:
		return err
	case header.Typeflag == tar.TypeSymlink:
		return errors.Join(disk.Symlink(header.Linkname, name), disk.Lchown(name, header.Uid, header.Gid))
	case header.Typeflag == tar.TypeLink:
		return disk.Link(path.Join(".", header.Linkname), name)
	case header.Typeflag == tar.TypeDir:
		err = disk.MkdirAll(name, 0o755)
	case header.Typeflag == tar.TypeReg:
		err = importFile(disk, name, content)
	default:
		return nil // Devices cannot be made in a user namespace, and /dev is replaced anyway.
	}
	return errors.Join(err,
		disk.Lchown(name, header.Uid, header.Gid),
		disk.Chmod(name, header.FileInfo().Mode()&^fs.ModeType),
		disk.Chtimes(name, header.ModTime, header.ModTime))
}

func importFile(disk *os.Root, name string, content io.Reader) error {
	file, err := disk.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
