// Package size is the function provider::zvirt::bytes.
package size

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const maxLength = 64

// Bytes is provider::zvirt::bytes.
var Bytes = lifecycle.Function{
	Name: "bytes", Summary: "Turns a size such as \"20GiB\" into bytes.",
	Description: "Returns the number of bytes in a size, for `memory`, `size` and the like. " +
		"It refuses `20GB`, `20G` and a bare `20`, which mean different things to different people.",
	Parameter: "size", ParameterDescription: "A number and one of the units `B`, `KiB`, `MiB`, `GiB`, " +
		"`TiB` and `PiB`, such as `\"20GiB\"` or `\"1.5 TiB\"`.",
	Call: parse,
}

var (
	form = regexp.MustCompile(`^([0-9]+(?:[.,][0-9]+)?)[\s\p{Zs}]*(\p{L}*)$`)
	// The Russian portal writes its units in Cyrillic.
	latin = strings.NewReplacer("К", "K", "М", "M", "Г", "G", "Т", "T", "П", "P", "И", "I", "Б", "B")
	// units are in rising powers of 1024.
	units = []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB"}
)

func parse(text string) (int64, error) {
	if len(text) > maxLength {
		return 0, fmt.Errorf("a size has at most %d characters, as \"20GiB\" does", maxLength)
	}
	parts := form.FindStringSubmatch(strings.TrimSpace(text))
	switch {
	case parts == nil:
		return 0, fmt.Errorf("%q is not a size; write a number and a unit, such as \"20GiB\"", text)
	case strings.Contains(parts[1], ","):
		return 0, fmt.Errorf("%q is ambiguous, since a comma may mark thousands or a fraction; leave it out or write a point", text)
	}
	power, err := powerOf(parts[1], latin.Replace(strings.ToUpper(parts[2])))
	if err != nil {
		return 0, fmt.Errorf("%q %w", text, err)
	}
	size, _ := new(big.Rat).SetString(parts[1]) // it has the form of a number
	switch size.Mul(size, big.NewRat(1<<(10*power), 1)); {
	case !size.IsInt():
		return 0, fmt.Errorf("%q is not a whole number of bytes; write it in a smaller unit", text)
	case !size.Num().IsInt64():
		return 0, fmt.Errorf("%q is too large; a size must be below 8192 PiB", text)
	}
	return size.Num().Int64(), nil
}

func powerOf(number, unit string) (int, error) {
	if unit == "" {
		return 0, fmt.Errorf("is ambiguous without a unit; write one, as in \"%sGiB\" or \"%[1]sB\"", number)
	}
	for power, name := range units {
		switch prefix := name[:1]; {
		case strings.EqualFold(unit, name), power > 0 && unit == prefix+"I":
			return power, nil
		case power > 0 && (unit == prefix || unit == prefix+"B"):
			return 0, fmt.Errorf("is ambiguous, since it may count in 1000s or in 1024s; write \"%s%s\" for 1024s, "+
				"as the engine counts", number, name)
		}
	}
	return 0, errors.New("has an unknown unit; use one of " + schema.Join(units))
}
