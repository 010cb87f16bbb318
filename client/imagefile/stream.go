package imagefile

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

const progressInterval = 5 * time.Second

// progress logs how many bytes have been written to it.
type progress struct {
	ctx         context.Context
	message     string
	done, total int64
	logged      time.Time
}

func (p *progress) Write(chunk []byte) (int, error) {
	if p.done += int64(len(chunk)); len(chunk) > 0 && (p.done == p.total || time.Since(p.logged) > progressInterval) {
		p.logged = time.Now()
		tflog.Info(p.ctx, p.message, map[string]any{"bytes": p.done, "total_bytes": p.total})
	}
	return len(chunk), nil
}

// Stream reads an image for an upload. It hashes what it hands out, so that a file that changes meanwhile is noticed.
type Stream struct {
	// An HTTP request that has failed may still be reading when the next one rewinds.
	mu       sync.Mutex
	section  *io.SectionReader
	hash     hash.Hash
	progress progress
}

// Stream returns a reader of the whole image, which logs its progress to ctx.
func (f *File) Stream(ctx context.Context) *Stream {
	return &Stream{section: io.NewSectionReader(f.file, 0, f.Size), hash: sha256.New(), progress: progress{ctx: ctx, message: "Uploading the image", total: f.Size}}
}

func (s *Stream) Read(chunk []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return io.TeeReader(s.section, io.MultiWriter(s.hash, &s.progress)).Read(chunk)
}

// Seek can only go back to the start.
func (s *Stream) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekStart {
		return 0, errors.New("an image is read from its start only")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hash.Reset()
	s.progress.done = 0
	return s.section.Seek(0, io.SeekStart)
}

// SHA256 returns the checksum of what has been read since the start.
func (s *Stream) SHA256() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return hex.EncodeToString(s.hash.Sum(nil))
}
