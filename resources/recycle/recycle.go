// Package recycle is the recycle bin that the engine lacks. An object in the bin
// is one that has been renamed to NAME.recycled.HASH.TIME, where NAME may be cut
// short, HASH stands for the whole of it, and TIME is the start of the run, in UTC. The format is released.
package recycle

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// Mark is in the name of every recycled object.
const Mark = ".recycled."

const (
	// keptLength leaves room for the rest within the 64 characters of a VM's name.
	keptLength = 26
	timeLayout = "20060102T150405.000"
	// putBackLimit is how long an interrupted restore still has to undo itself.
	putBackLimit = 5 * time.Second
)

var recycledName = regexp.MustCompile(`\.recycled\.[0-9a-f]{8}\.\d{8}T\d{6}\.\d{3}$`)

// Settings are the attributes of a resource that can be recycled. Models embed them.
type Settings struct{ Permanently, Restore schema.Bool }

// Attributes declares permanently and restore.
func (s *Settings) Attributes(noun string) schema.Fields {
	return schema.Fields{
		schema.Attr(&s.Permanently, "permanently", "With `false`, destroy keeps the "+noun+" in the recycle bin, under another name.",
			schema.Default(true), schema.StateOnly),
		schema.Attr(&s.Restore, "restore",
			"Whether creating the "+noun+" brings back one of the same name from the recycle bin. "+
				"It must match in each attribute whose change would replace the "+noun+".",
			schema.Default(true), schema.StateOnly),
	}
}

var attr = schema.Declare("", func(s *Settings) schema.Fields { return s.Attributes("") }).Fields

// Keeps reports whether a destroy recycles. A half-made object holds nothing worth keeping.
func (s Settings) Keeps(halfMade bool) bool { return !s.Permanently.Or(true) && !halfMade }

// Plan speaks up where a destroy would not do what permanently seems to say.
func Plan[M any](p *lifecycle.Plan[M], prior, config Settings) {
	switch path := attr.Permanently; {
	case p.Operation == lifecycle.Create && p.Predecessor != "" && config.Permanently.IsUnknown():
		p.Errorf(path, "Unknown permanently", "permanently decides whether this replacement deletes %s or recycles it, "+
			"and is not known yet. Give it a value that the plan knows.", p.Predecessor)
	case (p.Operation == lifecycle.Destroy || p.Operation == lifecycle.Replace) && p.HalfMade && prior.Keeps(false):
		p.Warnf(path, "Not kept in the recycle bin", "Its creation never finished, "+
			"so it is deleted despite permanently = false. To keep it, untaint it and let an apply finish it first.")
	}
}

func prefix(name string) string {
	hash, letters := sha256.Sum256([]byte(name)), []rune(name)
	return fmt.Sprintf("%s%s%x.", string(letters[:min(len(letters), keptLength)]), Mark, hash[:4])
}

// taken holds the ids that this run has recycled or begun to restore.
var taken lifecycle.Facts[string, bool]

// Admit returns the name for an object that goes into the bin. This run will not
// restore it, so a replacement does not get its own predecessor.
func Admit(run *lifecycle.Run, id, name string) string {
	taken.Add(run, id, true)
	return prefix(name) + run.Began.UTC().Format(timeLayout)
}

// Holds reports whether a name is that of a recycled object.
func Holds(name string) bool { return recycledName.MatchString(name) }

// Origin returns the start of what a recycled object was called, and when it went into the bin.
func Origin(name string) (former string, recycled time.Time) {
	recycled, _ = time.Parse(timeLayout, name[max(len(name)-len(timeLayout), 0):]) // it holds for any name in the bin
	return recycledName.ReplaceAllString(name, ""), recycled
}

// Matching returns the recycled objects that were once called name and that this run may restore, the newest first.
func Matching[T any](run *lifecycle.Run, objects []T, name string, describe func(T) lookup.Candidate) []T {
	matching := slices.DeleteFunc(slices.Clone(objects), func(object T) bool {
		found := describe(object)
		return !Holds(found.Name) || !strings.HasPrefix(found.Name, prefix(name)) || taken.Get(run, found.ID)
	})
	slices.SortFunc(matching, func(a, b T) int { return cmp.Compare(describe(b).Name, describe(a).Name) })
	return matching
}

// Claim reserves a recycled object for one create of this run.
func Claim(run *lifecycle.Run, id string) bool { return taken.Add(run, id, true) }

// Announce says in a plan that a create will restore.
func Announce(d *schema.Diagnostics, noun, id, binName string) {
	d.Warnf(attr.Restore, "Recycled "+noun+" will be restored",
		"Instead of making a new %s, apply brings back %s (%s) from the recycle bin, with its data. "+
			"Set restore = false for a new one.", noun, binName, id)
}

// Restore runs the steps that bring back the object with id. If they fail, putBack
// returns it to the bin, and it stays out of state: a tainted object would be destroyed.
func Restore[M any](ctx context.Context, a *lifecycle.Apply[M], id string, steps func() error, putBack func(context.Context) error) error {
	err := lifecycle.Guard(func() error {
		_ = a.Made(id, nil)
		if err := steps(); err != nil {
			return err
		}
		return a.ReadBack(ctx)
	})
	if err == nil {
		return nil
	}
	a.Forget()
	recovery, cancel := a.Recovery()
	defer cancel()
	if recovery.Err() != nil {
		recovery, cancel = context.WithTimeout(context.WithoutCancel(ctx), putBackLimit)
		defer cancel()
	}
	if undoErr := putBack(recovery); undoErr != nil {
		return fmt.Errorf("restoring %s: %w. Its data is intact, but it may be out of the recycle bin (%s); "+
			"if so, import it", id, err, undoErr.Error())
	}
	return fmt.Errorf("restoring %s: %w. It is back in the recycle bin, with its data", id, err)
}
