package permission

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// registered finds the planned holder without writing. It gives ErrNotFound for one that the engine does not know.
func registered(ctx context.Context, engine *resources.Engine, m model) (*client.Principal, error) {
	if m.PrincipalID.IsKnown() {
		return engine.Principal(ctx, m.kind(), m.PrincipalID.Get())
	}
	return engine.PrincipalNamed(ctx, m.kind(), m.PrincipalName.Get())
}

// holderOf returns the planned holder, which it registers if need be.
func holderOf(ctx context.Context, engine *resources.Engine, m model) (*client.Principal, error) {
	name := m.PrincipalName.Get()
	holder, err := registered(ctx, engine, m)
	if m.PrincipalID.IsKnown() && err != nil {
		return nil, resources.Blame(schema.At("principal_id"), resources.While("reading "+string(m.kind())+" "+m.PrincipalID.Get(), err))
	}
	if at := strings.LastIndex(name, "@"); errors.Is(err, client.ErrNotFound) && at > 0 {
		holder, err = engine.Register(ctx, m.kind(), name[:at], name[at+1:])
		err = resources.While(fmt.Sprintf("registering %s %q from directory %q (which is not the profile that users sign in with: internal has internal-authz)", m.kind(), name[:at], name[at+1:]), err)
	}
	if err == nil && name != "" && holder.FullName() != name {
		err = fmt.Errorf("the engine knows %s %s as %q, not as %q, so nothing was granted. Write that name if it is the one that you mean", m.kind(), holder.ID, holder.FullName(), name)
	}
	return holder, resources.Blame(schema.At("principal_name"), err)
}
