// Package northbound is what the resources share that depend on the OVN northbound database.
package northbound

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Need fails a plan that changes what is at path, unless the northbound database can be reached.
func Need(ctx context.Context, database ovn.Northbound, path schema.Path, what string, d *schema.Diagnostics) {
	if err := database.Reach(ctx); err != nil {
		d.Errorf(path, "OVN access needed", "This plan changes %s, which only OVN holds, and there is %s", what, lifecycle.Sentence(err))
	}
}

// WarnUnrefreshed tells that what is at path stays as the state has it, because of err from the northbound database.
func WarnUnrefreshed(d *schema.Diagnostics, path schema.Path, what string, err error) {
	d.Warnf(path, "Not refreshed from OVN", "Changes to %s do not show, because there is %s", what, lifecycle.Sentence(err))
}

// OtherDatabase keeps an object that the SDN service has, and OVN has not, from counting as gone. It returns any other error as it is.
func OtherDatabase(err error) error {
	if errors.Is(err, client.ErrNotFound) {
		return errors.New("the SDN service has it, but the OVN northbound database has not. " +
			"Check that ovn_northbound is the database behind that service")
	}
	return err
}
