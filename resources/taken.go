package resources

import (
	"errors"

	"terraform-provider-zvirt/client"
)

// Taken turns the result of looking a name up into that of a Conflict. importID is what the lookup found, if it succeeded.
func Taken(importID string, err error) (string, error) {
	switch {
	case errors.Is(err, client.ErrNotFound):
		return "", nil
	case err != nil:
		return "", While("looking for one that exists already", err)
	default:
		return importID, nil
	}
}

// TakenAmong is Taken for a listing by a name that the service lets repeat.
func TakenAmong(namesakes []Candidate, err error) (string, error) {
	if err != nil || len(namesakes) == 0 {
		return Taken("", err)
	}
	found, err := Lookup{Name: namesakes[0].Name, Cure: "Choose another name, or import one of them by id."}.Among(namesakes)
	return found.ID, err
}
