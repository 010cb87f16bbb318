package model

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"slices"
	"time"
)

// HeaderBytes is how much of an image's start is kept.
const HeaderBytes = 32

// Upload is what is kept of the bytes received. They are hashed, not stored.
type Upload struct {
	Received
	Active time.Time

	// beforeRange is where the latest range began, so that it can be sent again.
	beforeRange Received
}

// Received is the hash, the count and the first few of an image's bytes.
type Received struct {
	Size   int64
	Header []byte
	hash   hash.Hash
}

// Begin starts a range at offset. It reports false unless the range is the first, the next or the latest again.
func (u *Upload) Begin(offset int64) bool {
	switch offset {
	case 0:
		u.beforeRange = Received{hash: sha256.New()}
	case u.Size:
		u.beforeRange = u.Received
	case u.beforeRange.Size:
	default:
		return false
	}
	hash, _ := u.beforeRange.hash.(hash.Cloner).Clone() // cannot fail for SHA-256
	u.Received = Received{u.beforeRange.Size, slices.Clone(u.beforeRange.Header), hash}
	return true
}

// Add takes the next bytes of a range.
func (u *Upload) Add(chunk []byte) {
	u.Header = append(u.Header, chunk[:min(len(chunk), HeaderBytes-len(u.Header))]...)
	u.Size, u.Active = u.Size+int64(len(chunk)), time.Now()
	u.hash.Write(chunk)
}

func (u *Upload) Content() Content {
	if u.hash == nil {
		return Content{}
	}
	return Content{hex.EncodeToString(u.hash.Sum(nil)), u.Size}
}
