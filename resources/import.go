package resources

import (
	"context"
	"fmt"
	"strings"

	"terraform-provider-zvirt/schema"
)

// maxImportID is far above any id or name.
const maxImportID = 1024

// ImportState implements Kind. The refresh that core makes next reads the object in full.
func (r *Resource[M]) ImportState(ctx context.Context, engine *Engine, id string, d *schema.Diagnostics) State {
	var model M
	var err error
	switch id = strings.TrimRight(strings.TrimSpace(id), "/"); {
	case !engine.IsConnected():
		err = errNotConnected
	case id == "" || len(id) > maxImportID:
		id, err = "", fmt.Errorf("the import id must have from 1 to %d characters", maxImportID)
	default:
		model, err = r.Import(ctx, engine, id)
	}
	if err != nil {
		report(d, importing, r.Noun, fmt.Sprintf("%q", id), err)
		return State{}
	}
	return State{r.Schema.WithDefaults(r.Schema.Store(model)), private{Imported: true, Memo: r.memoOf(model)}.bytes()}
}

// SplitID splits a compound import id by its form, such as "VM_ID/DISK_ID". Parts
// whose names end in _ID must be ids. The last part takes all that is left.
func SplitID(id, form string) ([]string, error) {
	names := strings.Split(form, "/")
	parts := strings.SplitN(id, "/", len(names))
	for i, name := range names {
		if i >= len(parts) || parts[i] == "" || strings.HasSuffix(name, "_ID") && !schema.IsUUID(parts[i]) {
			return nil, fmt.Errorf("the import id must have the form %s", form)
		}
		if strings.HasSuffix(name, "_ID") {
			parts[i] = strings.ToLower(parts[i])
		}
	}
	return parts, nil
}

// ResolveID takes an import id that is an id or a name. named lists the objects that a name could mean.
func ResolveID(noun, id string, named func() ([]Candidate, error)) (schema.String, error) {
	if schema.IsUUID(id) {
		return schema.Known(strings.ToLower(id)), nil
	}
	candidates, err := named()
	if err != nil {
		return schema.String{}, err
	}
	found, err := Lookup{Noun: noun, Name: id, Cure: "Import it by id."}.Among(candidates)
	return schema.Known(found.ID), err
}

// ScopedLookup reads an import id that is an id or a name, alone or after the id of its scope, as in CLUSTER_ID/NAME.
func ScopedLookup(noun, id, scopeName string) (scope schema.String, lookup Lookup) {
	if before, after, _ := strings.Cut(id, "/"); schema.IsUUID(before) && after != "" {
		scope, id = schema.Known(strings.ToLower(before)), after
	}
	lookup = Lookup{Noun: noun, Name: id, Cure: "Import it by id, or as " + scopeName + "/NAME."}
	if schema.IsUUID(id) {
		lookup.ID = strings.ToLower(id)
	}
	return scope, lookup
}
