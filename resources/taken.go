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
