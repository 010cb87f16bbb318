package permission

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
)

// registered finds the planned holder without writing. It gives ErrNotFound for one that the engine does not know.
func registered(ctx context.Context, e engine, m model) (*access.Principal, error) {
	if m.PrincipalID.IsKnown() {
		return e.Principals.Get(ctx, m.kind(), m.PrincipalID.Get())
	}
	return e.Principals.Named(ctx, m.kind(), m.PrincipalName.Get())
}

// holderOf returns the planned holder, which it registers if need be.
func holderOf(ctx context.Context, e engine, m model) (*access.Principal, error) {
	name := m.PrincipalName.Get()
	holder, err := registered(ctx, e, m)
	if m.PrincipalID.IsKnown() && err != nil {
		return nil, lifecycle.Blame(attr.PrincipalID, lifecycle.While("reading "+string(m.kind())+" "+m.PrincipalID.Get(), err))
	}
	if at := strings.LastIndex(name, "@"); errors.Is(err, client.ErrNotFound) && at > 0 {
		holder, err = e.Principals.Register(ctx, m.kind(), name[:at], name[at+1:])
		err = lifecycle.While(fmt.Sprintf("registering %s %q from directory %q (which is not the profile that users "+
			"sign in with: internal has internal-authz)", m.kind(), name[:at], name[at+1:]), err)
	}
	if err == nil && name != "" && holder.FullName() != name {
		err = fmt.Errorf("the engine knows %s %s as %q, not as %q, so nothing was granted. "+
			"Write that name if it is the one that you mean", m.kind(), holder.ID, holder.FullName(), name)
	}
	return holder, lifecycle.Blame(attr.PrincipalName, err)
}
