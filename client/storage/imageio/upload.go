package imageio

import (
	"bytes"
	"context"
	"fmt"
	"io"
)

const (
	// blockSize is the grain at which zeros are told from data. It keeps requests aligned for any storage.
	blockSize = 64 << 10
	// minHole is the shortest run of zeros between data that is worth two more round trips.
	minHole = 1 << 20
	// maxHole keeps a request short on slow storage, and the transfer active while a long hole is read.
	maxHole = 128 << 20
	// maxData bounds memory, and what a broken connection has to send again.
	maxData = 8 << 20
)

var zeros [minHole]byte

// Upload writes the first size bytes of image to the disk, and flushes them.
//
// Runs of zeros do not travel: the service is asked to zero them, since a new disk on block storage holds
// old data. They are found by reading, which works on any file system, and the checksum needs every byte anyway.
func (t *Ticket) Upload(ctx context.Context, image io.Reader, size int64) error {
	p := pending{ticket: t, data: make([]byte, 0, min(size, maxData+minHole))}
	buffer := make([]byte, blockSize)
	for left := size; left > 0; left -= blockSize {
		block := buffer[:min(left, blockSize)]
		if _, err := io.ReadFull(image, block); err != nil {
			return fmt.Errorf("reading the image at byte %d of %d: %w", size-left, size, err)
		}
		if err := p.add(ctx, block); err != nil {
			return err
		}
	}
	if err := p.send(ctx); err != nil {
		return err
	}
	return t.flush(ctx)
}

// pending is what has been read and not yet sent: data at offset, and then a hole.
type pending struct {
	ticket *Ticket
	offset int64
	data   []byte
	hole   int64
}

func (p *pending) add(ctx context.Context, block []byte) error {
	isZero := p.ticket.canZero && bytes.Equal(block, zeros[:len(block)])
	if p.hole >= maxHole || !isZero && (p.hole >= minHole || len(p.data) >= maxData) {
		if err := p.send(ctx); err != nil {
			return err
		}
	}
	if isZero {
		p.hole += int64(len(block))
	} else {
		p.data, p.hole = append(append(p.data, zeros[:p.hole]...), block...), 0
	}
	return nil
}

func (p *pending) send(ctx context.Context) (err error) {
	end := p.offset + int64(len(p.data))
	if len(p.data) > 0 {
		err = p.ticket.write(ctx, p.offset, p.data)
	}
	if err == nil && p.hole > 0 {
		err = p.ticket.zero(ctx, end, p.hole)
	}
	p.offset, p.data, p.hole = end+p.hole, p.data[:0], 0
	return err
}
