// Package format holds the engine's rules for names, descriptions and sizes.
package format

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"terraform-provider-zvirt/schema"
)

// MiB is the unit in which the engine keeps memory.
const MiB = 1 << 20

// maxSize, at 1 PiB, is above any disk or memory that the engine allows.
const maxSize = 1 << 50

// Name is the engine's rule for most names.
func Name(limit int) schema.Option {
	return schema.All(
		schema.Satisfies(hasNameSyntax, `must be made of letters, digits, ".", "_" and "-", with no spaces`),
		schema.MaxLength(limit))
}

// LatinName is the engine's stricter rule, as for data centers and roles.
func LatinName(limit int) schema.Option {
	return schema.All(schema.Matches(`[A-Za-z0-9_-]+`, `must be made of Latin letters, digits, "_" and "-"`), schema.MaxLength(limit))
}

// IsName is that rule for a name that is the key of a map.
func IsName(text string, limit int) bool {
	return hasNameSyntax(text) && utf8.RuneCountInString(text) <= limit
}

func hasNameSyntax(text string) bool {
	isForeign := func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("0123456789._-", r) }
	return text != "" && !strings.ContainsFunc(text, isForeign)
}

// Description is the engine's rule for descriptions.
func Description(limit int) schema.Option {
	return schema.All(schema.Text, schema.MaxLength(limit),
		schema.Matches(`[\p{L}\x00-\x7F]*`, `may hold only letters and ASCII characters; the engine refuses signs such as №, « and —`))
}

// Size is a number of bytes. The lower limit catches a size written in GiB or MiB.
var Size = schema.Satisfies(func(size int64) bool { return MiB <= size && size <= maxSize },
	"must be a number of bytes from 1 MiB to 1 PiB, such as 20 * 1024 * 1024 * 1024")

// Bytes words a size for a message.
func Bytes(size int64) string {
	if size%(1024*MiB) == 0 {
		return fmt.Sprintf("%d bytes (%d GiB)", size, size/(1024*MiB))
	}
	return fmt.Sprintf("%d bytes (%d MiB)", size, size/MiB)
}

// SDNName is the name of an object of the SDN service, which takes any text.
var SDNName = schema.All(schema.Matches(`\PC+`, "must be one line of text, not empty"), schema.MaxLength(255))

// maxIOLimit is the engine's bound, in operations or in MiB.
const maxIOLimit = 1_000_000

// The limits of a storage QoS.
var (
	IOPS       = schema.Between(1, maxIOLimit)
	Throughput = schema.Satisfies(func(rate int64) bool { return rate > 0 && rate%MiB == 0 && rate <= maxIOLimit*MiB },
		"must be bytes a second in whole MiB, from 1 to 1,000,000 of them, such as 100 * 1024 * 1024")
)
