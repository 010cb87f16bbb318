package sdn

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// cleanMark ends the name of a port that is known not to be in Default unseen:
// one that we made, or have taken out of it.
const cleanMark = " (terraform)"

// unfinishedMark is in the name of a new port until the write that secures it. If we die before that, it counts as no port.
const unfinishedMark = " (unfinished)"

func (p Port) isUnfinished() bool { return strings.Contains(p.Name, unfinishedMark) }

// SeemsInDefault reports whether the port is someone else's, secured, and shows no group, as one does whose Default the service hides.
func (p Port) SeemsInDefault() bool {
	return p.Secured && len(p.GroupIDs) == 0 && !strings.HasSuffix(p.Name, cleanMark)
}

// securityChanges are the writes, none to two, that bring the port's MAC and groups to what is wanted.
func (c *Client) securityChanges(ctx context.Context, want NIC, port Port, hidesDefault bool) ([]portChange, error) {
	secured := *cmp.Or(want.Secured, &port.Secured)
	current, err := c.resolveGroups(ctx, port.GroupIDs)
	if err != nil {
		return nil, err
	}
	if want.ResetGroups && want.GroupIDs == nil {
		if want.GroupIDs = []string{}; secured && !port.Secured {
			// Default may not exist until this write, which takes the port out of its groups too.
			return []portChange{{MAC: want.MAC, Secured: &secured, Groups: []string{DefaultGroup}}}, nil
		} else if secured {
			if want.GroupIDs, err = c.resolveGroups(ctx, []string{DefaultGroup}); err != nil {
				return nil, err
			}
		}
	}
	regroups := want.GroupIDs != nil && !slices.Equal(want.GroupIDs, current)
	// Someone else's port may be in Default unseen, and so may a secured one that shows no group.
	suspect := want.GroupIDs != nil && secured &&
		(hidesDefault || !strings.HasSuffix(port.Name, cleanMark) || regroups && port.Secured && len(current) == 0)
	if !want.rewrite && !regroups && !suspect && secured == port.Secured && strings.EqualFold(port.MAC, want.MAC) {
		return nil, nil
	}
	change := portChange{MAC: want.MAC, Groups: append([]string{}, port.GroupIDs...)}
	if secured || port.Secured {
		change.Secured = &secured
	}
	if want.GroupIDs == nil {
		if secured && !port.Secured && len(current) == 0 {
			change.Groups = []string{DefaultGroup}
		}
		return []portChange{change}, nil
	}
	change.Name = strings.TrimSuffix(port.Name, cleanMark)
	if secured || port.Name != change.Name {
		change.Name += cleanMark
	}
	var wantsDefault bool
	if change.Groups, wantsDefault, err = c.spellGroups(ctx, want.GroupIDs, port); err != nil {
		return nil, err
	}
	if !suspect || wantsDefault || slices.Contains(port.GroupIDs, DefaultGroup) {
		return []portChange{change}, nil
	}
	// A port leaves only a group that it shows.
	reveal := portChange{MAC: change.MAC, Secured: change.Secured, Groups: append(slices.Clone(change.Groups), DefaultGroup)}
	return []portChange{reveal, change}, nil
}

// spellGroups checks that the groups exist and spells each as the port does. The
// service compares lists as text, and would take a respelled group off the port while still showing it.
func (c *Client) spellGroups(ctx context.Context, ids []string, port Port) (spellings []string, hasDefault bool, err error) {
	spellings = []string{}
	for _, id := range ids {
		group, err := c.SecurityGroup(ctx, id)
		if err != nil {
			return nil, false, referred("security_group_ids", id, err)
		}
		hasDefault = hasDefault || group.Name == DefaultGroup
		for _, shown := range port.GroupIDs {
			if strings.EqualFold(shown, id) || shown == DefaultGroup && group.Name == DefaultGroup {
				id = shown
			}
		}
		spellings = append(spellings, id)
	}
	return spellings, hasDefault, nil
}
