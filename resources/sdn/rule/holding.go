package rule

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/group"
	"terraform-provider-zvirt/schema"
)

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{
		{ID: m.GroupID, At: attr.GroupID}, {ID: m.RemoteGroupID, At: attr.RemoteGroupID},
		{ID: schema.Known(m.toSDN().Meaning()), At: attr.Protocol},
	}
}

// goesWithGroup reports whether the rule must last until its group is deleted, because ports are still in that.
// The CLI deletes a group's rules first, which would cut those ports off.
func goesWithGroup(ctx context.Context, e engine, a *lifecycle.Apply[model]) (bool, error) {
	id, remote := a.Prior.GroupID.Get(), a.Prior.RemoteGroupID.Get()
	if !a.Destroys(id) {
		return false, nil
	}
	members, staying, err := a.Staying(e.Run, id, func() ([]lifecycle.User, error) { return group.Members(ctx, e.Orphans, id) })
	if len(staying) > 0 {
		return false, fmt.Errorf("its group is to be destroyed, but %s stays in it. The rule was left untouched. "+
			"Take that port out of the group first", staying[0].Label)
	}
	// It would keep another group from being deleted.
	return len(members) > 0 && (remote == id || !a.Destroys(remote)), err
}
