package model

import (
	"encoding/hex"
	"hash"
	"time"
)

// Upload is what is kept of the bytes received: their hash, count and first few.
type Upload struct {
	Hash   hash.Hash
	Size   int64
	Header []byte
	Active time.Time
}

func (u *Upload) Content() Content {
	if u.Hash == nil {
		return Content{}
	}
	return Content{hex.EncodeToString(u.Hash.Sum(nil)), u.Size}
}
