package template

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/schema"
)

// Known reads the template that a plan's template_id names. It gives nil if the id is not known yet, or after reporting it.
func Known(
	ctx context.Context, templates compute.Templates, d *schema.Diagnostics, at schema.Location, id schema.String,
) (*compute.Template, error) {
	if !id.IsKnown() {
		return nil, nil
	}
	found, err := templates.Get(ctx, id.Get())
	if errors.Is(err, client.ErrNotFound) {
		d.Errorf(at, "Unknown template", "template_id is %s, but this user sees no such template. "+
			"The zvirt_template data source gives the id for a name.", id.Get())
	}
	return found, client.UnlessGone(err)
}
