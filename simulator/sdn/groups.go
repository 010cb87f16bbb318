package sdn

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

const (
	defaultGroup = "Default"
	// dropAllGroup holds every secured port and drops what no other group allows.
	dropAllGroup = "DropAll"

	groupName        = "ovirt_sec_group_name"
	groupDescription = "ovirt_description"
	groupRevision    = "ovirt_revision_number"
	groupCreated     = "ovirt_created_at"
	groupUpdated     = "ovirt_updated_at"
)

var etherTypes = []string{"IPv4", "IPv6"}

type groupInput struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func isBuiltIn(name string) bool { return name == defaultGroup || name == dropAllGroup }

// group finds a group by its id or by its row's name.
func (db *state) group(id string) (*groupRow, error) {
	if group := db.groups.find(func(group *groupRow) bool { return group.UUID == strings.ToLower(id) || group.Name == id }); group != nil {
		return group, nil
	}
	return nil, notFound("Security Group %s does not exist", id)
}

func (g *groupRow) set(wanted groupInput) {
	revision, _ := strconv.Atoi(g.ExternalIDs[groupRevision])
	g.ExternalIDs[groupRevision] = strconv.Itoa(revision + 1)
	g.ExternalIDs[groupUpdated] = time.Now().UTC().Format("2006-01-02T15:04:05.000000")
	g.ExternalIDs[groupName] = wanted.Name
	setIfGiven(g.ExternalIDs, groupDescription, wanted.Description)
}

func (db *state) newGroup(rowName string, wanted groupInput) *groupRow {
	group := &groupRow{UUID: uuid.NewString(), Name: rowName, ExternalIDs: map[string]string{}}
	group.set(wanted)
	group.ExternalIDs[groupCreated] = group.ExternalIDs[groupUpdated]
	db.groups[group.UUID] = group
	if rowName == dropAllGroup {
		for _, way := range directions {
			match := way.port + " == @" + rowName + " && ip"
			db.addACL(group, &aclRow{Direction: way.acl, Priority: allowPriority - 1, Action: "drop", Match: match})
		}
		return group
	}
	for _, etherType := range etherTypes {
		db.addACL(group, ruleInput{Direction: "egress", EtherType: etherType}.acl(group, ""))
		if rowName == defaultGroup {
			db.addACL(group, ruleInput{Direction: "ingress", EtherType: etherType}.acl(group, rowName))
		}
	}
	return group
}

// builtInGroup makes the group on first use.
func (db *state) builtInGroup(name string) *groupRow {
	if group, err := db.group(name); err == nil {
		return group
	}
	return db.newGroup(name, groupInput{Name: name})
}

func (db *state) visibleGroups() []*groupRow {
	return slices.DeleteFunc(db.groups.all(), func(group *groupRow) bool { return group.Name == dropAllGroup })
}

func (db *state) renderGroup(group *groupRow) (object, error) {
	rules, err := renderAll(db.acls.pick(group.ACLs), db.renderRule)
	revision, _ := strconv.Atoi(group.ExternalIDs[groupRevision])
	return object{
		"id": group.UUID, "name": group.ExternalIDs[groupName], "description": orNull(group.ExternalIDs[groupDescription]),
		"security_group_rules": rules, "tags": []string{}, "revision_number": revision, "project_id": nil, "tenant_id": nil,
		"created_at": group.ExternalIDs[groupCreated], "updated_at": group.ExternalIDs[groupUpdated],
	}, err
}

func (db *state) listGroups() ([]object, error) { return renderAll(db.visibleGroups(), db.renderGroup) }

func (db *state) readGroup(id string) (object, error) {
	group, err := db.group(id)
	if err != nil {
		return nil, err
	}
	return db.renderGroup(group)
}

func (db *state) createGroup(in input) (object, error) {
	var wanted groupInput
	if err := in.require("name"); err != nil {
		return nil, err
	}
	if err := in.decodeStrictly(&wanted, "name", "description", "tenant_id", "project_id"); err != nil {
		return nil, err
	}
	if isBuiltIn(wanted.Name) {
		return nil, badRequest("The name %s is reserved", wanted.Name)
	}
	return db.renderGroup(db.newGroup("ovirt_"+strings.ReplaceAll(uuid.NewString(), "-", "_"), wanted))
}

func (db *state) updateGroup(id string, in input) (object, error) {
	var wanted groupInput
	if err := in.decodeStrictly(&wanted, "name", "description"); err != nil {
		return nil, err
	}
	if !in.has("name") {
		return nil, crash("'name'")
	}
	group, err := db.group(id)
	if err != nil {
		return nil, err
	}
	if isBuiltIn(group.Name) {
		return nil, badRequest("Updating default security group not allowed.")
	}
	group.set(wanted)
	return db.renderGroup(group)
}

// deleteGroup does not notice rules that name the group as remote.
func (db *state) deleteGroup(id string) error {
	group, err := db.group(id)
	switch {
	case err != nil:
		return err
	case group.Name == defaultGroup:
		return badRequest("Cannot delete the 'Default' security group")
	case len(group.Ports) > 0:
		return badRequest("Security Group %s in use", group.UUID)
	}
	delete(db.groups, group.UUID)
	return nil
}
