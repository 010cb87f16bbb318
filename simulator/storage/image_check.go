package storage

import (
	"bytes"
	"encoding/binary"

	"terraform-provider-zvirt/simulator/core/model"
)

// wantsQcow reports whether the bytes must be an image file, not what the guest sees.
func wantsQcow(t *model.Transfer) bool { return t.Disk.Format == "cow" && t.Format != "raw" }

// capacity is how many bytes the ticket allows.
func capacity(t *model.Transfer) int64 {
	switch d := t.Disk; {
	case !wantsQcow(t):
		return d.Size
	case d.Domain.IsBlock() && d.Sparse:
		return max(d.InitialSize+d.InitialSize/10, model.GiB)
	default:
		return d.Size + d.Size/10 + model.MiB
	}
}

// verifyImage is the host's check of an image after the upload.
func verifyImage(t *model.Transfer) bool {
	header := t.Upload.Header
	if len(header) < model.HeaderBytes || !bytes.HasPrefix(header, []byte("QFI\xfb")) {
		return !wantsQcow(t)
	}
	hasBackingFile, virtualSize := binary.BigEndian.Uint64(header[8:]) != 0, binary.BigEndian.Uint64(header[24:])
	return t.Format == "raw" || wantsQcow(t) && !hasBackingFile && virtualSize <= uint64(t.Disk.Size)
}
