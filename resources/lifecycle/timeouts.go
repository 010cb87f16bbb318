package lifecycle

import (
	"context"
	"fmt"
	"time"

	"terraform-provider-zvirt/schema"
)

const defaultTimeout = 30 * time.Minute

// Timeouts bound the operations on a resource.
type Timeouts struct{ Create, Update, Delete schema.String }

var timeoutsSchema = schema.Declare("", func(t *Timeouts) schema.Fields {
	const doc = "A duration such as `\"45m\"`. 30 minutes if unset."
	return schema.Fields{
		schema.Attr(&t.Create, "create", doc, schema.Duration),
		schema.Attr(&t.Update, "update", doc, schema.Duration),
		schema.Attr(&t.Delete, "delete", doc, schema.Duration),
	}
})

func (t Timeouts) limit(ctx context.Context, operation verb) (context.Context, context.CancelFunc) {
	limit := schema.DurationOf(map[verb]schema.String{creating: t.Create, updating: t.Update,
		deleting: t.Delete}[operation], defaultTimeout)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %s; raise timeouts.%s to wait longer", limit, operation.plain))
}
