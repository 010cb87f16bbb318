package lifecycle

import (
	"context"
	"fmt"
	"strings"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// ImportState implements Kind. The refresh that core makes next reads the object in full.
func (r *Resource[M, E]) ImportState(ctx context.Context, run *Run, id string, d *schema.Diagnostics) State {
	var model M
	var err error
	switch id = strings.TrimRight(strings.TrimSpace(id), "/"); {
	case !run.IsConnected():
		err = errNotConnected
	case id == "" || len(id) > lookup.MaxID:
		id, err = "", fmt.Errorf("the import id must have from 1 to %d characters", lookup.MaxID)
	default:
		model, err = r.Import(ctx, Bind[E](run), id)
	}
	if err != nil {
		report(d, importing, r.Noun, fmt.Sprintf("%q", id), err)
		return State{}
	}
	return State{r.Schema.WithDefaults(r.Schema.Store(model)), private{Imported: true, Memo: r.memoOf(model)}.bytes()}
}
