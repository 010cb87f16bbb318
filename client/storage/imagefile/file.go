package imagefile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
)

// File is an open image.
type File struct {
	Format Format
	// Size is the file's length, and VirtualSize that of the disk that a guest sees.
	Size, VirtualSize int64

	file      *os.File
	temporary bool
}

// Open opens an image, and refuses one that the engine cannot use.
func Open(path string) (*File, error) {
	// Opening a pipe would wait for its writer.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file. Give the path of the image itself")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	if err := f.inspect(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) inspect() (err error) {
	if f.Size, err = f.file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	head, err := io.ReadAll(io.NewSectionReader(f.file, 0, headSize))
	if err == nil {
		f.Format, f.VirtualSize, err = identify(head, f.Size)
	}
	return err
}

// SHA256 reads the whole image, and returns its checksum in hexadecimal.
func (f *File) SHA256() (string, error) {
	hash := sha256.New()
	_, err := io.CopyBuffer(hash, io.NewSectionReader(f.file, 0, f.Size), make([]byte, 1<<20))
	return hex.EncodeToString(hash.Sum(nil)), err
}

// Close closes the image, and deletes it if it was downloaded.
func (f *File) Close() {
	_ = f.file.Close() // nothing in it is to be kept
	if f.temporary {
		_ = os.Remove(f.file.Name())
	}
}
