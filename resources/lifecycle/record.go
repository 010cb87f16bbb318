package lifecycle

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/uuid"
)

// The CLI deletes an object before it asks about those that use it, and applies in another process than it plans in.
// So each plan writes what its resources give up into a file of the working directory, which the apply reads.

// keptRecords is how many plans of an account are remembered.
const keptRecords = 20

// record is what this process has planned, and the way to what earlier ones did.
type record struct {
	// dir is "" where no files are kept. Ids sort by time.
	dir, id string

	mu      sync.Mutex
	planned releases
	// earlier holds the other records in dir by id, once they are read.
	earlier map[string]releases
	// broken means that the file could not be written, and is gone.
	broken bool
}

func newRecord() *record { return &record{id: uuid.Must(uuid.NewV7()).String(), planned: releases{}} }

// KeepRecords has the run write and read the records of an account's plans.
func (r *Run) KeepRecords(url, username string) {
	account := sha256.Sum256([]byte(url + "\n" + username))
	r.record.dir = filepath.Join(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), "zvirt", hex.EncodeToString(account[:8]))
}

func (r *record) add(given ...release) {
	r.mu.Lock()
	defer r.mu.Unlock()
	isFirst := len(r.planned) == 0
	for _, each := range given {
		r.planned[each] = true
	}
	if r.dir == "" || r.broken {
		return
	}
	if r.broken = r.write(given) != nil; r.broken { // an apply does without a record, but must not trust half of one
		_ = os.Remove(filepath.Join(r.dir, r.id))
	}
	if isFirst {
		ids := r.others()
		for _, id := range ids[min(len(ids), keptRecords):] {
			_ = os.Remove(filepath.Join(r.dir, id)) // the next plan tries again
		}
	}
}

func (r *record) write(given []release) error {
	if err := os.MkdirAll(r.dir, 0o750); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(r.dir, r.id), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return cmp.Or(json.NewEncoder(file).Encode(given), file.Close())
}

// others returns the ids of the other records, the newest first.
func (r *record) others() (ids []string) {
	files, _ := os.ReadDir(r.dir) // there may be none
	for _, file := range slices.Backward(files) {
		if file.Name() != r.id {
			ids = append(ids, file.Name())
		}
	}
	return ids
}

// read returns the other records. The caller holds mu.
func (r *record) read() map[string]releases {
	if r.earlier == nil {
		r.earlier = map[string]releases{}
		for _, id := range r.others() {
			if found := readReleases(filepath.Join(r.dir, id)); found != nil {
				r.earlier[id] = found
			}
		}
	}
	return r.earlier
}

func readReleases(path string) releases {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	found := releases{}
	for lines := json.NewDecoder(file); lines.More(); {
		var given []release
		if lines.Decode(&given) != nil {
			return nil
		}
		for _, each := range given {
			found[each] = true
		}
	}
	return found
}
