// Package pick selects from slices. It never changes the slice that it is given.
package pick

import "slices"

// First returns the zero value if nothing is wanted.
func First[T any](items []T, wanted func(T) bool) (found T) {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		found = items[i]
	}
	return found
}

// All returns the wanted items in their order.
func All[T any](items []T, wanted func(T) bool) (found []T) {
	for _, item := range items {
		if wanted(item) {
			found = append(found, item)
		}
	}
	return found
}

// Distinct keeps the first of equal items.
func Distinct[T comparable](items []T) (found []T) {
	for _, item := range items {
		if !slices.Contains(found, item) {
			found = append(found, item)
		}
	}
	return found
}

// Without returns a new slice, so that a loop over the old one can go on.
func Without[T comparable](items []T, unwanted T) []T {
	return All(items, func(item T) bool { return item != unwanted })
}
