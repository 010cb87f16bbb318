package imagefile

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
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
	io.Reader
	hash hash.Hash
}

// Stream returns a reader of the whole image, which logs its progress to ctx.
func (f *File) Stream(ctx context.Context) *Stream {
	hash, counter := sha256.New(), &progress{ctx: ctx, message: "Uploading the image", total: f.Size}
	return &Stream{io.TeeReader(io.NewSectionReader(f.file, 0, f.Size), io.MultiWriter(hash, counter)), hash}
}

// SHA256 returns the checksum of what has been read.
func (s *Stream) SHA256() string { return hex.EncodeToString(s.hash.Sum(nil)) }
