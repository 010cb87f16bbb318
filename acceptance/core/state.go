package core

import (
	"bytes"
	"strings"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/json"
)

// Resource is an instance in the state file. Its State is null while there is no object.
type Resource struct {
	Type     string
	State    cty.Value
	Private  []byte
	Identity *proto.ResourceIdentityData
	Tainted  bool
}

// Absent returns a resource that has not been created.
func (c *Core) Absent(typeName string) Resource {
	c.Helper()
	block, ok := c.Schemas.Resources[typeName]
	if !ok {
		c.Fatalf("the provider has no resource %s", typeName)
	}
	return Resource{Type: typeName, State: cty.NullVal(block.Type)}
}

// Exists reports whether the state holds an object.
func (r Resource) Exists() bool { return !r.State.IsNull() }

// ID is empty for an absent resource.
func (r Resource) ID() string {
	if !r.Exists() || r.State.GetAttr("id").IsNull() {
		return ""
	}
	return r.State.GetAttr("id").AsString()
}

// Refresh opens the stored state and reads the object.
func (c *Core) Refresh(stored Resource) (Resource, Diagnostics) {
	c.Helper()
	if !stored.Exists() {
		return stored, nil
	}
	block := c.Schemas.Resources[stored.Type]
	raw, _ := json.Marshal(stored.State, block.Type) // a state has no unknown value
	reply := call(c, c.Provider.UpgradeResourceState, &proto.UpgradeResourceStateRequest{
		TypeName: stored.Type, Version: block.version, RawState: &proto.RawState{JSON: raw},
	})
	c.Must(reply.Diagnostics)
	if err := fulfils(stored.State, c.decodeState(block, reply.UpgradedState), ""); err != nil {
		c.Errorf("opening a state of the current version changed it: %v", err)
	}
	return c.read(stored, reply.UpgradedState)
}

func (c *Core) read(stored Resource, state *proto.DynamicValue) (Resource, Diagnostics) {
	c.Helper()
	reply := call(c, c.Provider.ReadResource, &proto.ReadResourceRequest{
		TypeName: stored.Type, CurrentState: state, Private: stored.Private, CurrentIdentity: stored.Identity,
	})
	if c.IsDead() {
		return stored, died
	} else if Diagnostics(reply.Diagnostics).Failed() {
		return stored, reply.Diagnostics
	}
	return c.store(stored, reply.NewState, reply.Private, reply.NewIdentity), reply.Diagnostics
}

// store returns what the state file holds after a reply.
func (c *Core) store(r Resource, state *proto.DynamicValue, private []byte, identity *proto.ResourceIdentityData) Resource {
	c.Helper()
	if r.State = c.decodeState(c.Schemas.Resources[r.Type], state); !r.Exists() {
		return c.Absent(r.Type)
	}
	if identity == nil || r.ID() == "" {
		c.Fatalf("the provider returned a %s without an id or an identity", r.Type)
	}
	c.keepsIdentity(r, identity)
	r.Private, r.Identity = private, identity
	return r
}

func (c *Core) keepsIdentity(r Resource, next *proto.ResourceIdentityData) {
	c.Helper()
	if r.Identity == nil || next == nil || bytes.Equal(r.Identity.IdentityData.MsgPack, next.IdentityData.MsgPack) {
		return
	}
	if before, after := c.ImportID(r), c.ImportID(Resource{Type: r.Type, Identity: next}); before != after {
		c.Errorf("the identity changed from %s to %s", before, after)
	}
}

// ImportID joins the parts of a resource's identity.
func (c *Core) ImportID(r Resource) string {
	attributes, types := c.Schemas.identities[r.Type].IdentityAttributes, map[string]cty.Type{}
	for _, a := range attributes {
		types[a.Name] = cty.String
	}
	identity, parts := c.decode(cty.Object(types), r.Identity.IdentityData), []string(nil)
	for _, a := range attributes {
		parts = append(parts, identity.GetAttr(a.Name).AsString())
	}
	return strings.Join(parts, "/")
}

// Import imports by id, or by identity if id is empty, and reads the object.
func (c *Core) Import(typeName, id string, identity *proto.ResourceIdentityData) (Resource, Diagnostics) {
	c.Helper()
	reply := call(c, c.Provider.ImportResourceState, &proto.ImportResourceStateRequest{TypeName: typeName, ID: id, Identity: identity})
	if Diagnostics(reply.Diagnostics).Failed() {
		return c.Absent(typeName), reply.Diagnostics
	}
	if len(reply.ImportedResources) != 1 || reply.ImportedResources[0].TypeName != typeName {
		c.Fatalf("an import must return one %s, not %v", typeName, reply.ImportedResources)
	}
	found := reply.ImportedResources[0]
	state := c.decodeState(c.Schemas.Resources[typeName], found.State)
	return c.read(Resource{Type: typeName, State: state, Private: found.Private}, found.State)
}
