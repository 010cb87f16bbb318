package lookup

import (
	"errors"
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// MaxID is far above any id or name.
const MaxID = 1024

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
func ResolveID[T any](noun, id string, describe func(T) Candidate, named func() ([]T, error)) (schema.String, error) {
	if schema.IsUUID(id) {
		return schema.Known(strings.ToLower(id)), nil
	}
	objects, err := named()
	if err != nil {
		return schema.String{}, err
	}
	found, err := Query{Noun: noun, Name: id, Cure: "Import it by id."}.Among(Candidates(objects, describe))
	return schema.Known(found.ID), err
}

// Scoped reads an import id that is an id or a name, alone or after the id of its scope, as in CLUSTER_ID/NAME.
func Scoped(noun, id, scopeName string) (scope schema.String, query Query) {
	if before, after, _ := strings.Cut(id, "/"); schema.IsUUID(before) && after != "" {
		scope, id = schema.Known(strings.ToLower(before)), after
	}
	query = Query{Noun: noun, Name: id, Cure: "Import it by id, or as " + scopeName + "/NAME."}
	if schema.IsUUID(id) {
		query.ID = strings.ToLower(id)
	}
	return scope, query
}

// Taken turns the result of looking a name up into that of a Conflict. importID is what the lookup found, if it succeeded.
func Taken(importID string, err error) (string, error) {
	switch {
	case errors.Is(err, client.ErrNotFound):
		return "", nil
	case err != nil:
		return "", fmt.Errorf("looking for one that exists already: %w", err)
	default:
		return importID, nil
	}
}

// TakenAmong is Taken for a listing by a name that the service lets repeat.
func TakenAmong(namesakes []Candidate, err error) (string, error) {
	if err != nil || len(namesakes) == 0 {
		return Taken("", err)
	}
	found, err := Query{Name: namesakes[0].Name, Cure: "Choose another name, or import one of them by id."}.Among(namesakes)
	return found.ID, err
}
