package vm

import (
	"cmp"
	"slices"
)

func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

func only(names []string, wanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(wanted, name) })
}

// first returns "" for no names.
func first(names []string) string { return cmp.Or(names...) }

func union(names []string, more ...string) []string {
	return append(slices.Clone(names), without(more, names...)...)
}
